import pytest

from tray.rules import Code, RulesError
from tray.rules.carbon_grey import HouseRules, Sheet, sheet_pool, soak_pool
from tray.rules.carbon_grey.casting import cast, corruption_from_failure, power_rolls, sapped
from tray.rules.carbon_grey.chance import flux_duration
from tray.rules.carbon_grey.flux_powers import powers
from tray.rules.carbon_grey.surges import (
    corruption,
    corruption_step,
    soothe,
    surge,
    surge_choice,
    toll,
    wither,
)

POWERS = powers()
YES, NO = "partial_success", "ordinary_failure"
ADEPT = Sheet({"str": "3D", "wil": "1D+2", "divine": "2D", "transmogrify": "3D+2"})


def test_a_powers_pools_are_thrown_in_turn_until_one_fails():
    barrier = POWERS["barrier"]
    asked = [cast(barrier, [YES] * done, 1) for done in range(3)]
    assert [(each.next_roll.skills[0], each.next_roll.dn) for each in asked] == [
        ("divine", 5),
        ("manipulate", 10),
        ("transmogrify", 10),
    ]
    assert {(each.works, each.surge_count) for each in asked} == {(None, 1)}
    assert (cast(barrier, [YES] * 3, 1).works, cast(barrier, [YES, NO], 1).works) == (True, False)


@pytest.mark.parametrize(
    ("name", "degrees", "given", "count", "corrupted"),
    [
        ("teleport", [YES], {}, 5, 0),
        ("teleport", [NO], {}, 5, 0),
        ("calm", [YES], {}, 2, 0),
        ("calm", [NO], {}, 4, 0),
        ("calm", [], {"skip": True}, 2, 1),
        ("quell", [YES, YES], {"surge_face": 5}, 0, 0),
        ("quell", [NO], {"surge_face": 5}, 8, 0),
        ("still", [YES] * 3, {}, 0, 0),
        ("still", [NO], {}, 6, 0),
        ("still", [], {"skip": True}, 0, 3),
        ("haste", [YES] * 3, {}, 6, 3),
        ("haste", [], {"skip": True}, 6, 6),
        ("harden", [NO], {}, 6, 0),
        ("terrify", [NO], {}, 6, 1),
    ],
)
def test_what_a_power_costs_from_a_count_of_3(name, degrees, given, count, corrupted):
    result = cast(POWERS[name], degrees, 3, **given)
    assert (result.surge_count, result.corruption) == (count, corrupted)
    assert [step.purpose for step in result.steps] == ["surge"] * (count >= 6)


def test_a_power_asks_for_what_it_lacks():
    assert cast(POWERS["quell"], [NO], 3).next_roll.code == Code(1)
    with pytest.raises(RulesError, match="Psyche"):
        cast(POWERS["sap"], [], 0)
    with pytest.raises(RulesError, match="Roll for it"):
        cast(POWERS["teleport"], [], 0, skip=True)


def test_dns_that_depend_on_the_target():
    assert [step.dn for step in power_rolls(POWERS["terrify"], psyche=12)] == [5, 12]
    assert [power_rolls(POWERS["mend"], on_another=other)[0].dn for other in (False, True)] == [5, 10]
    assert power_rolls(POWERS["sense"], dn=25)[0].dn == 25


def test_what_powers_do_to_rolls():
    assert cast(POWERS["terrify"], [YES, YES], 0, caster=ADEPT).steps[0].total == 13
    assert soak_pool(ADEPT, bypass=True, modifiers=POWERS["harden"].modifiers).code == Code(6)
    drained = [sapped(ADEPT)]
    assert (sheet_pool(ADEPT, "brawl", modifiers=drained).code, soak_pool(ADEPT, modifiers=drained).code) == (
        Code(1),
        Code(3),
    )
    two = POWERS["two_wild_dice"].modifiers
    assert [sheet_pool(ADEPT, skill, modifiers=two).wild_dice for skill in ("wil", "divine")] == [1, 2]
    assert sheet_pool(ADEPT, "divine", modifiers=two, house=HouseRules(two_wild="drop_lower")).dice == 3


def test_a_steered_surge_is_a_choice_of_two():
    assert [cast(POWERS["steer_surge"], [degree], 3).steps[0].code for degree in (YES, NO)] == [
        Code(2),
        Code(1),
    ]
    assert [(option.id, option.label) for option in surge_choice([5, 2]).options] == [
        ("5", "Storm"),
        ("2", "Monsters"),
    ]
    assert len(surge_choice([4, 4]).options) == 1


def test_a_surge_sets_the_count():
    assert [(surge(face).surge_count, surge(face).count_after) for face in range(1, 7)] == [
        (6, 0),
        (2, 2),
        (3, 3),
        (4, 4),
        (5, 5),
        (0, 0),
    ]


def test_only_a_pc_without_flux_soothes_and_not_below_1():
    assert soothe(Sheet(), 4, 3) == 1
    for sheet, points in ((Sheet(), 4), (ADEPT, 1), (Sheet(npc=True), 1)):
        with pytest.raises(RulesError, match="Surge Count"):
            soothe(sheet, 4, points)


def test_the_surge_count_lengthens_an_effect():
    strengths = [flux_duration(2, count).strength for count in range(7)]
    assert strengths == ["minor", "minor", "lesser", "greater", "major", "cluster", "cluster"]
    assert flux_duration(6, 0).step.code == Code(6)


def test_corruption():
    assert [corruption(3, face) for face in (2, 3)] == [True, False]
    assert (corruption_step(0), corruption_step(1).code) == (None, Code(1))
    assert [corruption_from_failure(degree, during_surge=True) for degree in (NO, "exceptional_failure")] == [
        0,
        1,
    ]
    assert corruption_from_failure("catastrophic_failure", during_surge=False) == 0


def test_tolls():
    tolls = [toll(3, face) for face in range(1, 7)]
    assert [each.lost for each in tolls] == [True] + [False] * 5
    assert [each.steps[0].purpose for each in tolls[1:3]] == ["wither"] * 2
    assert [(each.damage, each.mental_attack) for each in tolls[3:]] == [(30, 20), (15, 15), (15, 0)]
    strength, will = wither(ADEPT, 5), wither(ADEPT, 6)
    assert (strength.code, strength.lost, will.attribute, will.lost) == (Code(2), False, "wil", True)
