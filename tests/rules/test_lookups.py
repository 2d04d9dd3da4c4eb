import pytest

from tray.rules import Code, RulesError
from tray.rules.carbon_grey import HouseRules, d66, luck
from tray.rules.carbon_grey.abilities import GEAR
from tray.rules.carbon_grey.chance import d3, table, table_row, threshold
from tray.rules.carbon_grey.lookups import (
    ability_cost,
    advance_cost,
    availability,
    creation_warnings,
    durability,
    npc_warnings,
)

FACES = range(1, 7)
ATTRIBUTES = ["4D", "4D", "1D", "2D+2", "3D+1", "3D"]
SKILLS = ["2D", *["1D"] * 5]


def test_luck_counts_sixes_on_at_least_one_die():
    assert luck("+2", [6]).succeeded
    long_shot = luck("4D+1", [6, 6, 1, 5], needed=3)
    assert (long_shot.sixes, long_shot.succeeded) == (2, False)
    assert luck("1D", [1, 2, 3], per="2D", house=HouseRules(luck_adds_per=True)).dice == 3
    with pytest.raises(RulesError, match="1 die, not 3"):
        luck("1D", [1, 2, 3], per="2D")


def test_tables_and_amounts():
    assert d66(1, 6) == 16
    assert [d3(face) for face in FACES] == [1, 1, 2, 2, 3, 3]
    assert [table("build", face) for face in FACES] == [
        "slight",
        "lean",
        "average",
        "average",
        "burly",
        "bulky",
    ]
    weather = [(2, "fog"), (4, "rain"), (7, "hail")]
    assert [table_row(weather, 3, mod) for mod in (-9, 0, 1, 3, 4, 40)] == [
        "fog",
        "fog",
        "rain",
        "rain",
        "hail",
        "hail",
    ]
    assert [threshold(GEAR["scant_supplies"], face) for face in (3, 4)] == [True, False]


def test_availability_and_durability():
    assert (availability(20), availability(20, special=True)) == (20, 30)
    assert durability("Glass") == Code(1)
    assert durability("brick", structure=True, scale="grand", reinforcement="2D") == Code(20)
    assert durability("2D+2", scale="vehicle") == Code(5, 1)


def test_a_legal_character_draws_no_warning():
    assert creation_warnings(ATTRIBUTES, SKILLS) == ()
    assert creation_warnings([*ATTRIBUTES[:5], "2D"], SKILLS, ["1D"]) == ()


@pytest.mark.parametrize(
    ("attributes", "skills", "warning"),
    [
        ([*ATTRIBUTES[:5], "3D+1"], SKILLS, "total 18D+1, not 18D"),
        (["4D+1", "3D+2", *ATTRIBUTES[2:]], SKILLS, "4D+1 is outside"),
        (["4D", "4D", "+2", "3D", "3D+1", "3D"], SKILLS, "+2 is outside"),
        (["4D", "4D", "4D", "3D", "3D"], SKILLS, "6 attributes, not 5"),
        (ATTRIBUTES, SKILLS[1:], "Skills total 5D"),
        (ATTRIBUTES, ["3D", "2D", "2D"], "A skill of 3D"),
        (ATTRIBUTES, ["2D", "2D", "1D+1", "1D+1", "+1"], "A skill of 1D+1"),
    ],
)
def test_each_broken_limit_is_a_warning(attributes, skills, warning):
    assert warning in creation_warnings(attributes, skills)[0]


def test_npc_budgets():
    assert [len(npc_warnings("foe", ["2D"] * 6, [f"{dice}D"])) for dice in (5, 6, 12, 13)] == [1, 0, 0, 1]
    assert npc_warnings("ally", ["2D"] * 6, ["6D"]) == ("Attributes total 12D, not 16D.",)


def test_a_pip_costs_the_whole_dice_that_it_starts_from():
    assert advance_cost("skill", "0D", "+2") == 2
    assert advance_cost("skill", "3D+2", "4D+1") == 3 + 4
    assert advance_cost("attribute", "2D+1", "3D+1", at_creation="2D+1") == 12 + 12 + 18
    assert [ability_cost(held) for held in (0, 1, 3)] == [10, 10, 30]


@pytest.mark.parametrize(
    ("end", "cause"), [("2D", "goes up"), ("3D+2", "at most 1D above"), ("3D+999999", "at most 200 dice")]
)
def test_an_impossible_advance_is_refused(end, cause):
    with pytest.raises(RulesError, match=cause):
        advance_cost("attribute", "2D+1", end, at_creation="2D+1")
