"""What a person would see and do, on gpiozero's mock pins, with a clock that the test advances."""

import itertools
import sys
import threading

import pytest
from gpiozero import LED
from gpiozero.pins.mock import MockFactory

from tray.lights import pins
from tray.lights.lights import Lights
from tray.lights.patterns import DEGREE_PATTERNS, STATUS_PATTERNS, Signal
from tray.lights.settings import LightSettings

GPIO = {"advantage": 17, "complication": 27, "success": 22, "failure": 23, "status": 24}
TWO_LEDS = {"success": None, "failure": None, "status": None, "button": None}


class Onlooker:
    def __init__(self, **settings):
        self.factory = MockFactory(revision="c04170")
        self.events = []
        self.now = 0.0
        self.lights = Lights(
            LightSettings(**settings),
            on_press=lambda: self.events.append("press"),
            on_hold=lambda: self.events.append("hold"),
            pin_factory=self.factory,
        )
        self.button = self.factory.pin(25)

    def wait(self, seconds):
        for _ in range(round(seconds / 0.025)):
            self.lights.tick(self.now)
            self.now += 0.025

    def watch(self, signal=None, beats=9):
        """Each LED that lit at all, sampled in the middle of every fifth of a second."""
        if signal:
            self.lights.show(signal)
        seen = dict.fromkeys(GPIO, "")
        for _ in range(beats):
            self.wait(0.1)
            for name, gpio in GPIO.items():
                seen[name] += "#" if self.factory.pin(gpio).state else "."
            self.wait(0.1)
        return {name: film for name, film in seen.items() if "#" in film}

    def push(self, seconds):
        self.wait(0.1)
        self.button.drive_low()
        self.wait(seconds)
        self.button.drive_high()
        self.wait(0.1)


@pytest.fixture
def onlooker():
    made = []
    yield lambda **settings: made.append(Onlooker(**settings)) or made[-1]
    for each in made:
        each.lights.close()


def test_advantage_is_steady_and_complication_blinks(onlooker):
    assert onlooker().watch(Signal(roll=1, advantage=True)) == {"advantage": "#" * 9, "status": "#" * 9}
    assert onlooker().watch(Signal(roll=1, complication=True)) == {
        "complication": "#.#.#.#.#",
        "status": "#" * 9,
    }


def test_two_wild_dice_can_light_both(onlooker):
    seen = onlooker().watch(Signal(roll=1, advantage=True, complication=True))
    assert seen.keys() == {"advantage", "complication", "status"}


@pytest.mark.parametrize(
    ("degree", "expected"),
    [
        ("exceptional_success", {"success": "######.#."}),
        ("ordinary_success", {"success": "########."}),
        ("partial_success", {"success": "####....#", "failure": "####....#"}),
        ("ordinary_failure", {"failure": "#........"}),
        ("exceptional_failure", {"failure": "#.#......"}),
        ("catastrophic_failure", {"failure": "#.#.#...."}),
    ],
)
def test_each_degree_has_its_rhythm(onlooker, degree, expected):
    assert onlooker().watch(Signal(roll=1, degree=degree)) == {**expected, "status": "#" * 9}


def test_results_differ_without_colour_or_position(onlooker):
    signals = [
        Signal(advantage=True),
        Signal(complication=True),
        *(Signal(degree=d) for d in DEGREE_PATTERNS),
    ]
    films = [{film for name, film in onlooker().watch(s, 30).items() if name != "status"} for s in signals]
    assert all(films)
    for one, other in itertools.combinations(films, 2):
        assert not any(a[:15] in b for a in one for b in other)


def test_statuses_differ(onlooker):
    films = [onlooker().watch(Signal(status), 30)["status"] for status in STATUS_PATTERNS]
    assert len(films) == 5
    assert not any(one[:15] in other for one, other in itertools.permutations(films, 2))


def test_a_roll_in_doubt_lights_no_result(onlooker):
    seen = onlooker().watch(Signal("doubt", roll=1, complication=True, degree="ordinary_failure"))
    assert seen == {"status": "#.#...#.#"}


def test_a_correction_and_an_undo_are_followed(onlooker):
    person = onlooker()
    person.watch(Signal(roll=1, complication=True, degree="ordinary_failure"))
    assert person.watch(Signal(roll=1, advantage=True, degree="ordinary_success")).keys() == {
        "advantage",
        "success",
        "status",
    }
    assert person.watch(Signal()).keys() == {"status"}


def test_a_second_advantage_is_told_from_the_first(onlooker):
    person = onlooker()
    person.watch(Signal(roll=1, advantage=True))
    assert person.watch(Signal(roll=2, advantage=True))["advantage"] == ".########"


def test_the_same_signal_again_leaves_no_trace(onlooker):
    # A secret roll changes the game but not the signal: it must not restart a blink or the time-out.
    signal = Signal(roll=1, complication=True, degree="exceptional_failure")
    films = []
    for again in (signal, None):
        person = onlooker(result_seconds=3)
        person.watch(signal, beats=3)
        films.append(person.watch(again, beats=20))
    assert films[0] == films[1]
    assert films[0].keys() == {"complication", "failure", "status"}


def test_a_result_goes_dark_and_a_hand_in_the_tray_does_not_bring_it_back(onlooker):
    person = onlooker(result_seconds=1)
    assert person.watch(Signal(roll=1, advantage=True))["advantage"] == "#####...."
    assert person.watch(Signal("reading", roll=1, advantage=True)) == {"status": "#.#.#.#.#"}


def test_zero_seconds_keeps_a_result(onlooker):
    person = onlooker(result_seconds=0)
    person.watch(Signal(roll=1, advantage=True))
    person.now += 86_400
    assert person.watch()["advantage"] == "#" * 9


def test_two_leds_tell_a_fault_together_and_still_tell_a_typed_roll(onlooker):
    person = onlooker(**TWO_LEDS)
    assert person.watch(Signal("reading")) == {}
    assert person.watch(Signal("fault")) == {"advantage": "####.#.#.", "complication": "####.#.#."}
    assert person.watch(Signal("fault", roll=1, advantage=True)) == {"advantage": "#" * 9}


def test_pins_and_polarity_are_configurable(onlooker):
    person = onlooker(advantage=5, complication=6, active_low=frozenset({"advantage"}), **TWO_LEDS)
    assert (person.factory.pin(5).state, person.factory.pin(6).state) == (True, False)
    person.lights.show(Signal(roll=1, advantage=True, complication=True))
    person.wait(0.1)
    assert (person.factory.pin(5).state, person.factory.pin(6).state) == (False, True)
    assert [(led.name, led.gpio, led.on) for led in person.lights.state.leds] == [
        ("advantage", 5, True),
        ("complication", 6, True),
    ]


def test_state_is_read_from_the_pins_and_holds_through_a_blink(onlooker):
    person = onlooker()
    person.factory.pin(17)._set_state = lambda value: None  # Shorted to ground.
    person.watch(Signal(roll=1, advantage=True, complication=True), beats=2)
    assert not person.factory.pin(27).state
    assert [(led.on, led.pattern) for led in person.lights.state.leds[:2]] == [(False, "#"), (True, "#.")]


@pytest.mark.parametrize(("seconds", "events"), [(0.025, []), (0.1, ["press"]), (3, []), (20, ["hold"])])
def test_a_spike_a_press_an_abandoned_hold_and_a_hold(onlooker, seconds, events):
    person = onlooker()
    person.push(seconds)
    assert person.events == events


def test_every_led_answers_a_hold(onlooker):
    person = onlooker()
    person.wait(0.1)
    person.button.drive_low()
    person.wait(5.1)
    assert person.watch(beats=2) == dict.fromkeys(GPIO, "##")


def test_a_shorted_button_does_not_reopen_the_seat(onlooker):
    person = onlooker()
    person.button.drive_low()
    person.wait(10)
    assert person.events == []
    person.button.drive_high()
    person.push(6)
    assert person.events == ["hold"]


def test_a_button_wired_to_3v3(onlooker):
    person = onlooker(button_to="3v3")
    for level in (person.button.drive_low, person.button.drive_high, person.button.drive_low):
        level()
        person.wait(0.1)
    assert person.events == ["press"]


def test_a_pin_that_fails_in_play_turns_off_only_the_lights(onlooker):
    def fail(value):
        raise OSError("bad write")

    person = onlooker()
    person.watch()
    person.factory.pin(17)._set_state = fail
    assert person.watch(Signal(roll=1, advantage=True)) == {}
    assert person.lights.state.pins == "off"
    assert "bad write" in person.lights.state.fault


def test_a_pin_in_use_is_reported_and_the_others_are_freed():
    factory = MockFactory()
    with LED(23, pin_factory=factory), Lights(LightSettings(), pin_factory=factory) as lights:
        lights.show(Signal(advantage=True))
        assert lights.state.pins == "off"
        assert "GPIO23" in lights.state.fault
        LED(17, pin_factory=factory).close()


def test_a_pi_without_lgpio_says_so_and_never_falls_back_to_mock_pins(monkeypatch, tmp_path):
    (tmp_path / "model").write_text("Raspberry Pi 5 Model B Rev 1.0\0")
    monkeypatch.setattr(pins, "_MODEL", tmp_path / "model")
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with Lights(LightSettings()) as lights:
        assert lights.state.pins == "off"
        assert "apt install python3-lgpio" in lights.state.fault


def test_other_computers_get_mock_pins(monkeypatch, tmp_path):
    monkeypatch.setattr(pins, "_MODEL", tmp_path / "absent")
    with Lights(LightSettings()) as lights:
        assert (lights.state.pins, lights.state.fault) == ("mock", None)


def test_a_stuck_listener_holds_up_nobody_and_the_leds_are_off_at_exit():
    factory, changed, release = MockFactory(), threading.Event(), threading.Event()

    def listener():
        changed.set()
        release.wait(30)
        raise RuntimeError("a listener's own bug")

    lights = Lights(LightSettings(), on_change=listener, pin_factory=factory)
    lights.show(Signal(roll=1, advantage=True))
    with lights:
        assert changed.wait(30)
        assert factory.pin(17).state
        lights.show(Signal(roll=1, advantage=True, degree="ordinary_success"))
        assert not factory.pin(22).state  # show() came back while the lights' thread was stuck.
        changed.clear()
        release.set()
        assert changed.wait(30)
    assert not any(factory.pin(gpio).state for gpio in GPIO.values())
    assert all(factory.pin(gpio).function == "input" for gpio in GPIO.values())
