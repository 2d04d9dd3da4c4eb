import pytest

from tray.rules import Code, RulesError
from tray.rules.carbon_grey import HouseRules, Reconstructed, Sheet, soak_pool
from tray.rules.carbon_grey.explosives import (
    behind_barrier,
    blast_choice,
    blast_reactions,
    dynamite,
)
from tray.rules.carbon_grey.hazards import (
    after_hazard,
    after_mine_search,
    crash_damage,
    fall_damage,
    hazard_step,
    mine_triggers,
)

FACES = range(1, 7)


@pytest.mark.parametrize(
    ("dice", "metres", "kmh"),
    [
        (0, (0, 2.9), (0, 4)),
        (3, (3, 6), (5, 10)),
        (4, (6.5, 12), (11, 20)),
        (5, (13, 18), (21, 50)),
        (6, (19, 30), (51, 100)),
        (8, (31, 50), (101, 200)),
        (10, (51, 9000), (201, 900)),
    ],
)
def test_both_ends_of_every_band_of_falls_and_crashes(dice, metres, kmh):
    assert (
        {fall_damage(each) for each in metres}
        == {crash_damage("t_bone", each) for each in kmh}
        == {Code(dice)}
    )


def test_a_crashs_speed_depends_on_its_angle():
    kinds = ("head_on", "t_bone", "sideswipe", "rear_end")
    assert [crash_damage(kind, 44, 58).dice for kind in kinds] == [8, 6, 6, 4]
    assert crash_damage("sideswipe", 40, 58).dice == 5


@pytest.mark.parametrize("metres", [-1, float("nan"), float("inf")])
def test_a_fall_needs_a_real_height(metres):
    with pytest.raises(RulesError, match="height"):
        fall_damage(metres)


def test_a_reconstructed_number_can_be_corrected():
    assert fall_damage(40, house=HouseRules(tables=Reconstructed(fifth_fall_dice=7))) == Code(7)


def test_area_hazards():
    def cells(name):
        steps = [hazard_step(name, column) for column in FACES]
        return [step and (step.dn, step.on_failure.steps[0].code.dice) for step in steps]

    assert cells("shelling") == [(dn, 10) for dn in (30, 20, 15, 15, 10, 5)]
    assert cells("flak") == [(30, 6), (20, 5), (15, 4), (15, 4), (10, 3), None]
    assert cells("gunfire") == [(20, 6), (15, 5), (15, 5), (15, 5), (10, 4), (5, 3)]
    assert after_hazard("flak", 1, "partial_success").id == "unharmed"
    assert [
        after_hazard(name, 1, "catastrophic_failure").steps[0].code.dice for name in ("flak", "gunfire")
    ] == [12, 6]
    shelled = after_hazard("shelling", 2, "ordinary_failure", in_vehicle=True)
    assert [step.code.dice for step in shelled.steps] == [10, 5]


def test_mines():
    degrees = ("partial_success", "ordinary_failure", "exceptional_failure", "catastrophic_failure")
    assert [after_mine_search(degree).id for degree in degrees] == [
        "spotted",
        "unspotted",
        "standing_on_mine",
        "mine",
    ]
    firing = [
        sum(mine_triggers(face, heavy=heavy, vehicle=vehicle) for face in FACES)
        for heavy in (False, True)
        for vehicle in (False, True)
    ]
    assert firing == [3, 5, 4, 6]


def test_the_reactions_open_to_a_blast():
    sheet = Sheet({"str": "2D", "reflex": "2D"})
    every = blast_reactions(sheet, grenade=True, moved=False, hero_points=1, thrower_total=14)
    assert [option.id for option in blast_choice(sheet, every).options] == [
        "stand",
        "drop",
        "dive",
        "smother",
        "return",
    ]
    assert [soak_pool(sheet, modifiers=every[name].soak).code.dice for name in ("stand", "drop", "dive")] == [
        2,
        3,
        4,
    ]
    assert (every["smother"].times, every["return"].steps[0].dn) == (2, 14)
    assert list(blast_reactions(sheet, grenade=True, moved=True)) == ["stand", "drop"]
    assert list(blast_reactions(Sheet(full_defence=True), grenade=False, moved=True)) == [
        "stand",
        "drop",
        "dive",
    ]


def test_a_barrier_must_exceed_half_the_damage_to_stop_it():
    assert [behind_barrier("6D", wall) for wall in ("3D", "3D+1")] == [Code(3), Code()]
    assert behind_barrier("6D", "9D", openings=True) == Code(5)


def test_dynamite():
    assert [(dynamite(sticks).damage, dynamite(sticks).blast_m) for sticks in (1, 5)] == [
        ("6D", 6),
        ("10D", 10),
    ]
    with pytest.raises(RulesError, match="at least 1"):
        dynamite(0)
