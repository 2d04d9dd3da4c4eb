import pytest

from tests.recordings.player import truth_of
from tray.app.games import GAMES
from tray.demo.stand_in import StandIn
from tray.table.engine.commands import Landed
from tray.table.model.dice import Handful, RolledDie
from tray.table.seat import PUBLIC
from tray.table.table import Table
from tray.version_1.api import Scene

THROWS = [(list(landing.faces), landing.wild) for landing in truth_of("demo").landings]


@pytest.fixture
def table():
    with Table(None, GAMES) as table, StandIn(table, seconds_to_look=0):
        yield table


def throw(table, faces, wild):
    dice = tuple(RolledDie(face, wild=index == faces.index(wild)) for index, face in enumerate(faces))
    table.do(Landed(Handful(dice)))
    table.catch_up()
    return table.view(PUBLIC)


def test_the_recordings_throws_make_a_fight_and_make_it_again(table):
    sheets = table.view(PUBLIC).sheets
    for _ in range(2):
        views = [throw(table, *each) for each in THROWS]
        assert [(roll.who.name, roll.total, roll.wild, roll.state) for roll in views[-1].rolls[6::-1]] == [
            ("Mirela", 17, "advantage", "done"),
            ("Ada", 22, None, "done"),
            ("Ada", 18, None, "done"),
            ("Sergeant", 7, None, "done"),
            ("Sentry 2", 7, "complication", "done"),
            ("Dov", 25, None, "done"),
            ("Bram", 29, None, "done"),
        ]
        assert [roll.succeeded for roll in views[-1].rolls[6::-1] if roll.kind == "attack"] == [
            True,
            True,
            False,
            True,
            True,
        ]
        assert views[4].rolls[0].headline == "Incapacitated"
        fighters = [each for side in views[-2].fight.sides for unit in side.units for each in unit.fighters]
        assert {each.name for each in fighters if each.down} == {"Sergeant", "Sentry 1", "Sentry 2"}
        assert {each.name for each in fighters if each.acted} == {"Mirela", "Ada", "Sentry 2", "Dov"}
        assert not any(roll.doubts for roll in views[-1].rolls)
        assert (views[-1].sheets, views[-1].open, views[-1].next) == (sheets, (), None)


def test_other_dice_give_other_results(table):
    view = throw(table, [1, 1, 1, 2, 2], 2)
    assert (view.rolls[0].who.name, view.rolls[0].succeeded, view.next) == ("Ada", False, None)


def test_after_a_missed_throw_the_next_loop_is_whole_again(table):
    for missed in range(len(THROWS)):
        for each in THROWS[:missed] + THROWS[missed + 1 :] + THROWS:
            throw(table, *each)
        views = [throw(table, *each) for each in THROWS]
        assert [roll.total for roll in views[-1].rolls[6::-1]] == [17, 22, 18, 7, 7, 25, 29], missed


def test_it_leaves_the_game_to_the_first_person_who_taps(table):
    table.do(Scene(name="Mine"))
    table.catch_up()
    assert throw(table, *THROWS[0]).rolls[0].who is None
