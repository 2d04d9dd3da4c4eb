"""Input as people type it, limits, and undoing out of order."""

from datetime import UTC, datetime, timedelta, timezone

import pytest

from tests.table.evening import die
from tray.errors import TrayError
from tray.table.clock import Clock
from tray.table.model.errors import Conflict


def test_a_sheet_as_people_type_it_is_the_same_as_a_clean_one(game):
    typed = {
        "name": "\ufeff Ada  Grey\n",
        "codes": {"Dexterity": "3d + 1", "Climb/Jump": "1D6", "STR": "2d", "con": ""},
        "armour": ["Vest", "+1"],
        "weapons": ["Hold-out Pistol"],
        "injury": "Mortally Wounded",
        "hero_points": "4",
    }
    sheet = game.sheet(game.add(typed))
    assert (sheet.name, sheet.codes) == ("Ada Grey", {"dex": "3D+1", "climb_jump": "1D", "str": "2D"})
    assert (sheet.armour, sheet.weapons[0].damage) == (("vest", "+1"), "3D+2")
    assert (sheet.injury, sheet.hero_points) == ("mortally_wounded", 4)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ({"do": "edit", "set": {"name": " "}}, "needs a name"),
        ({"do": "edit", "set": {"name": "A" * 81}}, "Name: .* 80"),
        ({"do": "edit", "set": {"name": "A", "colour": 1}}, "no field 'colour'"),
        ({"do": "edit", "set": {"name": "A", "codes": {"dex": "3"}}}, "DEX: .*dice or pips"),
        ({"do": "edit", "set": {"name": "A", "codes": {"cooking": "1D"}}}, "extra skills"),
        ({"do": "edit", "set": {"name": "A", "weapons": ["laser"]}}, "no weapon called"),
        (
            {"do": "edit", "set": {"name": "A", "weapons": [{"name": "B", "damage": "lots"}]}},
            "not a die code",
        ),
        ({"do": "edit", "set": {"name": "A", "operator": 99}}, "no sheet 99"),
        ({"do": "label", "set": {"code": "201D"}}, "at most 200"),
        ({"do": "label", "set": {"kind": "dance"}}, "no kind of roll"),
        ({"do": "label", "set": {"dn": "hard"}}, "DN: "),
        ({"do": "label", "set": {"double": True}}, "Say who"),
        ({"do": "scene", "rules": {"fun": True}}, "no house rule"),
        ({"do": "scene", "rules": {"max_rerolls": -1}}, "at least 0"),
        ({"do": "throw"}, "at least one die"),
        ({"do": "throw", "faces": [1] * 200, "wild": 1}, "at most 200 dice"),
        ({"do": "generate"}, "not known"),
        ({"do": "correct", "roll": 9, "die": 0}, "no roll 9"),
        ({"do": "redo"}, "nothing to redo"),
    ],
)
def test_a_bad_command_names_its_fault_and_changes_nothing(game, command, words):
    before = game.view()
    with pytest.raises(TrayError, match=words):
        game.send(command)
    assert game.view() == before


def test_a_table_may_add_a_skill(game, ada):
    game.set(ada, extra_skills={"Cooking": "Knowledge"}, codes={"cooking": "1D"})
    game.pick("who", ada)
    assert game.pick("skill", "cooking").code == "3D"


def test_the_rulebook_shows_the_house_rules_as_set(game):
    game.do("scene", rules={"wild_hp": {"bank": "3"}})
    [bank] = [each for each in game.table.rulebook().settings if each.path == ("wild_hp", "bank")]
    assert (bank.value, bank.default) == (3, 2)


def test_an_earlier_entry_is_undone_and_later_points_stay(game, ada):
    game.prepare(who=ada, dn=5)
    game.throw(3, wild=6)
    bank = game.press(game.last.choice.options, "bank")
    game.do("adjust", sheet=ada, counter="hero_points", by=-1)
    game.do("undo", entry=bank.id)
    assert (game.sheet(ada).hero_points, game.last.choice.id) == (5, "wild")


def test_an_entry_that_is_overtaken_is_not_undone_behind_anyones_back(game, ada):
    first = game.do("edit", sheet=ada, set={"injury": "wounded"})
    game.do("edit", sheet=ada, set={"injury": "dead"})
    with pytest.raises(Conflict, match="changed again"):
        game.do("undo", entry=first.id)


def test_a_roll_made_with_a_wound_that_is_undone_stays_and_is_flagged(game, ada):
    wound = game.do("edit", sheet=ada, set={"injury": "wounded"})
    game.prepare(who=ada, skill="dex")
    game.throw(3, wild=3)
    game.do("undo", entry=wound.id)
    assert (game.last.code, "corrected since" in game.view().open[0].flag) == ("2D", True)


def test_a_throw_that_does_not_fit_parks_what_was_expected(game, ada):
    game.prepare(who=ada, dn=15)
    parked = game.choose("explode", game.throw(3, wild=6))
    game.throw(2, 2, wild=2)
    assert (game.next, game.throw(wild=4).total) == (None, 4)
    game.press(game.last.actions, "resume")
    assert game.roll(parked.id).total == 13


def test_a_throw_is_offered_to_the_parked_steps_that_it_fits(game, ada, guard):
    game.set(guard, codes={"dex": "5D"})
    game.do("advance", to="next_round")
    game.do("scene", round=0)
    game.throw(*[2] * 6)
    offered = [each.label for each in game.throw(2, wild=2).actions if each.id.startswith("resume")]
    assert offered == ["Use for Initiative: Foes (Guard)", "Use for Initiative: Party (Ada)"]


def test_a_throw_is_not_offered_to_a_step_that_it_led_to(game, ada, guard):
    roll = game.throw(4, 4, 4, wild=4)
    game.do("label", roll=roll.id, set={"who": ada, "targets": [guard], "range": "point_blank", "dn": 12})
    assert "resume" not in [each.id for each in game.last.actions]
    assert game.view().log[0].label == "Ada rolls, against Guard, Point blank, DN 12"


def test_undo_names_a_label_as_its_button_did(game, ada):
    game.do("label", set={"who": ada, "kind": None, "skill": "kno", "weapon": None})
    assert game.view().log[0].label == "Ada rolls, KNO"
    game.do("label", set={"skill": None})
    assert game.view().log[0].label == "Cleared skill"
    game.set(ada, codes={"divine": "1D"})
    game.do("label", set={"topic": "sense"})
    assert game.view().log[0].label == "Detect Life"


def test_a_die_of_an_earlier_handful_cannot_be_counted_twice(game):
    game.prepare(code="4D")
    game.throw(2, wild=3)
    roll = game.throw(4, leftovers=(die(3, 1), die(5, 7)))
    with pytest.raises(TrayError, match="cannot count again"):
        game.do("correct", roll=roll.id, die=3, counted=True)
    game.do("correct", roll=roll.id, die=4, counted=True)
    assert game.last.total == 14


def test_dates_come_from_the_tablet_once_it_has_told_the_time():
    seconds = [0]
    clock = Clock(lambda: datetime(1970, 1, 1, tzinfo=UTC), lambda: seconds[0])
    assert clock.stamp("2030-01-01T00:00:00+00:00") == "2030-01-01T00:00:00+00:00"
    clock.tell(datetime(2029, 6, 1, 20, tzinfo=timezone(timedelta(hours=2))))
    seconds[0] = 90
    assert clock.stamp("2030-01-01T00:00:00+00:00") == "2029-06-01T20:01:30+02:00"
