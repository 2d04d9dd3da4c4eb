import pytest

from tray.rules import Code, RulesError
from tray.rules.carbon_grey import HouseRules, Sheet, sheet_pool, soak_pool
from tray.rules.carbon_grey.casting import corruption_from_failure, sapped
from tray.rules.carbon_grey.chance import flux_duration
from tray.rules.carbon_grey.flux_powers import powers
from tray.rules.carbon_grey.surges import (
    corruption,
    corruption_step,
    soothe,
    toll,
    wither,
)

POWERS = powers()
NO = "ordinary_failure"
ADEPT = Sheet({"str": "3D", "wil": "1D+2", "divine": "2D", "transmogrify": "3D+2"})


def test_what_powers_do_to_rolls():
    assert soak_pool(ADEPT, bypass=True, modifiers=POWERS["harden"].modifiers).code == Code(6)
    drained = [sapped(ADEPT)]
    assert (sheet_pool(ADEPT, "brawl", modifiers=drained).code, soak_pool(ADEPT, modifiers=drained).code) == (
        Code(1),
        Code(3),
    )
    two = POWERS["two_wild_dice"].modifiers
    assert [sheet_pool(ADEPT, skill, modifiers=two).wild_dice for skill in ("wil", "divine")] == [1, 2]
    assert sheet_pool(ADEPT, "divine", modifiers=two, house=HouseRules(two_wild="drop_lower")).dice == 3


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
