"""Groups and copies, through the table's commands."""

import json

import pytest

from tests.table.evening import ADA, GUARD
from tray.records import characters
from tray.table.engine import commands
from tray.table.engine.naming import singular
from tray.table.model.errors import Forbidden, Invalid
from tray.table.model.sheets import answering_to
from tray.table.seat import GM, Seat


def cast(game):
    return game.table.state().cast


def each(game, field):
    return [getattr(sheet, field) for sheet in cast(game)]


@pytest.fixture
def guards(game):
    game.add(GUARD, name="Guards", count=3)
    return each(game, "id")


def test_a_count_makes_numbered_sheets_that_know_their_group(game, guards):
    assert each(game, "name") == ["Guard 1", "Guard 2", "Guard 3"]
    assert {(s.group, s.count, s.group_name) for s in cast(game)} == {(guards[0], 3, "Guards")}
    assert game.view().log[0].label == "Added Guards"
    assert [sheet.id for sheet in answering_to("guards", cast(game))] == guards
    game.undo()
    assert cast(game) == []


@pytest.mark.parametrize(
    "pair",
    [
        *("Guards/Guard", "GUARDS/GUARD", "Wolves/Wolf", "Spies/Spy", "Zombies/Zombie", "Riflemen/Rifleman"),
        *("Bosses/Boss", "Boss/Boss", "Witches/Witch", "Slaves/Slave", "Horses/Horse", "Infantry/Infantry"),
        *("Men at arms/Man at arms", "Guards (gate)/Guard (gate)", "Guards B/Guard B", "S/S", "兵士/兵士"),
    ],
)
def test_a_member_is_named_in_the_singular(pair):
    plural, one = pair.split("/")
    assert singular(plural) == one


def test_an_edit_of_any_member_changes_all_but_their_condition(game, guards):
    game.set(guards[0], injury="wounded", ammunition={"Pistol": 2})
    assert game.view().log[0].label == "Changed Guard 1"
    game.set(guards[1], codes={"dex": "4D"}, cannon_fodder=True, prone=True)
    assert game.view().log[0].label == "Changed Guards"
    assert [sheet.codes["dex"] for sheet in cast(game)] == ["4D"] * 3
    assert each(game, "cannon_fodder") == [True] * 3
    assert each(game, "injury") == ["wounded", "none", "none"]
    assert each(game, "prone") == [False, True, False]
    game.do("edit_item", sheet=guards[2], field="weapons", index=0, set={"name": "Luger"})
    assert each(game, "ammunition") == [{"Luger": 2}, {}, {}]
    game.undo()
    game.undo()
    assert each(game, "cannon_fodder") == [False] * 3


def test_the_name_renames_the_group_and_a_members_own_name_does_not(game, guards):
    game.set(guards[1], name="Guard 2", group=99)
    assert (each(game, "group_name"), each(game, "group")) == (["Guards"] * 3, [guards[0]] * 3)
    game.set(guards[1], name="Sentries")
    assert each(game, "name") == ["Sentry 1", "Sentry 2", "Sentry 3"]
    game.set(guards[2], group_name="Wolves")
    assert each(game, "name") == ["Wolf 1", "Wolf 2", "Wolf 3"]


def test_the_count_adds_fresh_members_and_removes_the_highest(game, guards):
    game.set(guards[2], injury="wounded")
    game.set(guards[2], count=4)
    assert each(game, "injury") == ["none", "none", "wounded", "none"]
    game.set(guards[2], count=2)
    assert (each(game, "id"), each(game, "count")) == (guards[:2], [2, 2])
    game.set(guards[1], count=1)
    assert [(s.id, s.name, s.group, s.group_name) for s in cast(game)] == [(guards[0], "Guard", 0, "")]
    game.undo()
    game.undo()
    assert each(game, "name") == ["Guard 1", "Guard 2", "Guard 3", "Guard 4"]


def test_remove_takes_the_group(game, guards):
    game.do("remove", sheet=guards[1])
    assert cast(game) == []
    game.undo()
    assert each(game, "id") == guards


def test_a_group_has_limits_and_no_players_character(game):
    with pytest.raises(Invalid, match="one person"):
        game.add(ADA, count=2)
    with pytest.raises(Invalid, match=r"Size of the group: .* at most 50"):
        game.add(GUARD, count=51)
    first, *_ = [game.add(GUARD, count=count) for count in (49, 50, 50, 50)]
    for command in (commands.Edit({**GUARD, "count": 2}), commands.Duplicate(first)):
        with pytest.raises(Invalid, match="at most 200"):
            game.table.do(command)
    game.set(first, count=50)
    assert len(cast(game)) == 200


def test_vehicles_share_their_codes_and_keep_their_damage_and_crew(game, ada):
    truck = game.add({"name": "Trucks", "kind": "vehicle", "count": 2, "vehicle": {"spd": "3D"}})
    game.set(truck, vehicle={"spd_lost": 1, "mvr": "2D"}, operator=ada)
    one, other = cast(game)[1:]
    assert (one.vehicle.spd_lost, one.operator) == (1, ada)
    assert (other.vehicle.mvr, other.vehicle.spd_lost, other.operator) == ("2D", 0, None)


def test_in_carbon_the_unhurt_stay_unhurt_when_their_life_is_raised(carbon):
    first = carbon.add({"name": "Goblins", "kind": "npc", "count": 3, "most_life": 8})
    carbon.set(first + 1, life=3)
    carbon.set(first, most_life=10)
    assert each(carbon, "life") == [10, 3, 10]


def test_an_edit_of_the_group_outlasts_the_correction_of_an_earlier_wound(game, guards):
    game.prepare(kind="soak", who=guards[1], dn=14)
    soak = game.throw(3, 3, wild=3)
    assert each(game, "injury") == ["none", "wounded", "none"]
    game.set(guards[0], codes={"dex": "4D"}, prone=True)
    game.do("discard", roll=soak.id)
    assert each(game, "injury") == ["none"] * 3
    assert [sheet.codes["dex"] for sheet in cast(game)] == ["4D"] * 3
    assert each(game, "prone") == [True, False, False]


def test_a_groups_file_holds_one_unharmed_sheet_and_its_count(game, guards):
    game.set(guards[1], injury="wounded")
    name, content = characters.export_sheet(game.table, GM, guards[1])
    document = json.loads(content)
    assert (name, document["name"], document["count"]) == ("Guards", "Guards", 3)
    assert not document.keys() & {"injury", "group", "group_name"}


def test_any_sheet_can_be_duplicated(game, guards, ada):
    game.set(guards[1], injury="wounded", seen=True)
    game.do("duplicate", sheet=guards[1])
    copy = game.do("duplicate", sheet=ada).sheet
    game.do("duplicate", sheet=copy)
    copies = cast(game)[4:]
    assert [sheet.name for sheet in copies] == ["Guard B 1", "Guard B 2", "Guard B 3", "Ada 2", "Ada 3"]
    assert {(s.injury, s.seen, s.group) for s in copies[:3]} == {("none", False, copies[0].id)}
    assert (copies[3].codes, copies[3].weapons) == (game.sheet(ada).codes, game.sheet(ada).weapons)
    with pytest.raises(Forbidden):
        game.do("duplicate", Seat("player", ada), sheet=ada)
