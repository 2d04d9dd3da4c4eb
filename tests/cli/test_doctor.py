import socket
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from gpiozero.pins.mock import MockFactory

from tray.app import examine
from tray.app.config import ServerSettings
from tray.cli.main import main
from tray.lights import pins
from tray.lights.settings import LightSettings
from vision_models.training.render import bodies, optics, our_tray


@pytest.fixture(autouse=True)
def model(monkeypatch, tmp_path):
    """The file in which a Pi names itself. It does not exist yet."""
    monkeypatch.setattr(pins, "_MODEL", tmp_path / "model")
    return tmp_path / "model"


@pytest.fixture
def pi(model, monkeypatch):
    """Makes this computer a Pi whose header is the mock pins that are returned."""
    model.write_text("Raspberry Pi 5 Model B Rev 1.0\0")
    factory = MockFactory()
    monkeypatch.setattr(pins, "header_factory", lambda: factory)
    monkeypatch.setattr(examine, "sleep", lambda seconds: None)
    return factory


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as other:
        yield other.getsockname()[1]


@pytest.fixture
def doctor(tmp_path, taken_port):
    (tmp_path / "config.toml").write_text(f'[server]\nhost = "127.0.0.1"\nport = {taken_port}')

    def doctor(camera):
        flags = ["--camera", camera, "--data", tmp_path / "data", "--config", tmp_path / "config.toml"]
        result = CliRunner().invoke(main, ["doctor", *map(str, flags)], catch_exceptions=False)
        marks = {line[7:16].strip(): line[:6].strip() for line in result.output.splitlines()}
        return result.exit_code, marks, " ".join(result.output.split())

    return doctor


@pytest.fixture(scope="module")
def scene():
    rng = np.random.default_rng(1)
    dice = our_tray.scatter(rng, [bodies.plain_die("#f0ece0", "#101010")] * 4)
    return our_tray.empty_tray(rng).holding(dice).light


def test_off_a_pi_it_says_what_it_skips_and_leaves_nothing_behind(doctor, tmp_path):
    code, marks, words = doctor("none")
    assert code == 0
    assert {marks[topic] for topic in ("Camera", "Focus", "Light", "LEDs", "Button", "Power")} == {"skip"}
    assert "not a Raspberry Pi" in words
    assert "is in use. Unless the tray is running now, change port" in words
    assert 'Tablets need host = "0.0.0.0"' in words
    assert not (tmp_path / "data").exists()


def test_a_camera_fault_fails_and_the_rest_is_still_examined(doctor, tmp_path):
    code, marks, words = doctor(tmp_path / "absent.mp4")
    assert (code, marks["Camera"], marks["Focus"], marks["Storage"]) == (1, "FAULT", "skip", "ok")
    assert "1 fault to put right" in words


@pytest.mark.parametrize(
    ("gain", "blur", "focus", "light"),
    [(1, 0.1, "ok", "ok"), (1, 5, "FAULT", "ok"), (0.01, 0.1, "skip", "FAULT")],
)
def test_focus_and_light_are_judged_from_the_picture(doctor, scene, tmp_path, gain, blur, focus, light):
    (tmp_path / "frames").mkdir()
    picture = cv2.GaussianBlur(optics.develop(scene, gain), (0, 0), blur)
    for number in range(3):
        cv2.imwrite(str(tmp_path / f"frames/{number}.jpg"), picture)
    _, marks, _ = doctor(tmp_path / "frames")
    assert (marks["Camera"], marks["Focus"], marks["Light"]) == ("ok", focus, light)


def test_each_led_lights_alone_while_it_is_named_and_the_button_is_seen(pi):
    seen = []
    for finding in examine.examine_lights(LightSettings()):
        seen.append((finding.words.split()[0], [gpio for gpio in (17, 27, 22, 23, 24) if pi.pin(gpio).state]))
        if finding.words.startswith("Press it"):
            pi.pin(25).drive_low()
    assert seen == [
        *[
            ("Advantage", [17]),
            ("Complication", [27]),
            ("Success", [22]),
            ("Failure", [23]),
            ("Status", [24]),
        ],
        *[("One", []), ("Press", []), ("Pressed.", [])],
    ]


def test_a_shorted_pin_and_a_silent_button(pi):
    pi.pin(27)._set_state = lambda value: None
    findings = [each for each in examine.examine_lights(LightSettings()) if each.mark != "look"]
    assert [(each.mark, each.topic) for each in findings] == [("FAULT", "LEDs"), ("note", "Button")]
    assert "GPIO 27 (complication)" in findings[0].words


def test_a_button_that_is_always_down(pi):
    for finding in examine.examine_lights(LightSettings()):
        pi.pin(25).drive_low()
        last = finding
    assert (last.mark, last.topic) == ("FAULT", "Button")


def test_pins_held_by_the_service(pi, monkeypatch):
    def busy():
        raise RuntimeError("GPIO busy")

    monkeypatch.setattr(pins, "header_factory", busy)
    (finding,) = examine.examine_lights(LightSettings())
    assert finding.mark == "FAULT"
    assert "systemctl stop wild-tray" in finding.words


@pytest.mark.parametrize(
    ("reply", "mark", "words"),
    [
        ("throttled=0x0", "ok", "No low voltage"),
        ("throttled=0x50005", "FAULT", "voltage is too low"),
        ("throttled=0x50000", "FAULT", "has dipped since boot"),
        ("throttled=0x80008", "FAULT", "is hot"),
        ("throttled=0x60000", "note", "has been hot"),
        ("VCHI initialization failed", "note", "video group"),
    ],
)
def test_power(pi, monkeypatch, tmp_path, reply, mark, words):
    (tmp_path / "vcgencmd").write_text(f"#!/bin/sh\necho {reply}\n")
    (tmp_path / "vcgencmd").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    (finding,) = examine.examine_power()
    assert finding.mark == mark
    assert words in finding.words


@pytest.mark.parametrize(("free_mb", "mark"), [(10, "FAULT"), (400, "note"), (600, "ok")])
def test_free_space(monkeypatch, tmp_path, free_mb, mark):
    monkeypatch.setattr(examine.shutil, "disk_usage", lambda path: SimpleNamespace(free=free_mb * 10**6))
    assert [each.mark for each in examine.examine_storage(tmp_path, photos_mb=500)] == [mark]


def test_a_data_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    (finding,) = examine.examine_storage(tmp_path / "file/data", photos_mb=500)
    assert finding.mark == "FAULT"
    assert "data under [storage]" in finding.words


@pytest.mark.parametrize(
    ("ips", "mark", "words"), [([], "FAULT", "hotspot"), (["192.0.2.7"], "ok", "http://192.0.2.7:8080/")]
)
def test_a_pi_on_and_off_a_network(pi, monkeypatch, ips, mark, words):
    monkeypatch.setattr(examine.socket, "create_server", lambda *_, **__: SimpleNamespace(close=lambda: None))
    monkeypatch.setattr(examine, "own_ips", lambda: ips)
    monkeypatch.setattr("tray.app.addresses.own_ips", lambda: ips)
    (finding,) = examine.examine_network(ServerSettings())
    assert finding.mark == mark
    assert words in finding.words
