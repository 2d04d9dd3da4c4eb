import pytest

from tray.app.games import GAMES
from tray.lights.patterns import Signal
from tray.lights.signaller import LightSignaller
from tray.live.status import CameraState, Status
from tray.table.engine.commands import Confirm, Correct, Describe, Landed, Reveal, Switch, Throw, Undo
from tray.table.model.dice import Handful, RolledDie
from tray.table.table import Table
from tray.version_1.api import Scene
from tray.vision.reading import Doubt


class Lit:
    def __init__(self, table):
        self.table, self.signals = table, [Signal()]
        self.signaller = LightSignaller(table, self.signals.append)

    def after(self, *commands):
        for command in commands:
            entry = self.table.do(command).entry
            self.roll = entry.roll
            self.signaller.follow_table(entry)
        return self.signals[-1]


@pytest.fixture
def lit():
    with Table(None, GAMES) as table:
        yield Lit(table)


def test_the_lights_follow_a_later_dn_and_a_correction(lit):
    assert lit.after(Throw((5, 5), 6)) == Signal("ready", lit.roll, advantage=True)
    assert lit.after(Describe({"dn": 15}, lit.roll)).degree == "ordinary_success"
    assert lit.after(Correct(lit.roll, 2, face=1)) == Signal(
        "ready", lit.roll, False, True, "ordinary_failure"
    )


def test_an_undo_does_not_light_the_roll_before(lit):
    assert lit.after(Throw((5,), 6), Throw((5,), 1)).complication
    assert lit.after(Undo()) == Signal()


def test_last_weeks_roll_stays_dark(lit):
    assert lit.after(Throw((5,), 6)).advantage
    assert Lit(lit.table).after(Scene(name="Next week")) == Signal()


def test_a_secret_roll_changes_nothing_until_it_is_revealed(lit):
    before = lit.after(Throw((5,), 3))
    assert lit.after(Describe({"secrecy": "all", "dn": 5}), Throw((5,), 6)) == before
    assert lit.after(Reveal(lit.roll)).advantage


def test_a_hidden_dn_lights_the_wild_die_but_no_degree(lit):
    assert lit.after(Describe({"secrecy": "dn", "dn": 5}), Throw((5,), 6)) == Signal("ready", lit.roll, True)


def test_a_doubt_lights_no_complication_even_while_a_hand_is_in_the_tray(lit):
    assert lit.after(Landed(Handful((RolledDie(4), RolledDie(1, wild=True, doubt=Doubt.GLARE))))) == Signal(
        "doubt"
    )
    lit.signaller.follow_camera(lambda: Status(CameraState.OK, busy=True))
    assert lit.signals[-1] == Signal("doubt")
    assert lit.after(Confirm(lit.roll)) == Signal("reading", lit.roll, complication=True)


def test_carbon_lights_success_and_failure(lit):
    lit.after(Switch(game="carbon"))
    degrees = {lit.after(Describe({"dn": 4}), Throw((face,), face)).degree for face in (1, 6)}
    assert degrees == {"ordinary_success", "ordinary_failure"}
