from dataclasses import replace

import pytest

from tray.rules import Code, RulesError
from tray.rules.carbon_grey import WEAPONS, HouseRules, Sheet, Vehicle, vehicle_damage, vehicle_hit
from tray.rules.carbon_grey.vehicle_hits import DAMAGE_LEVELS, fire_step, repair_step
from tray.rules.carbon_grey.vehicles import (
    Speeds,
    VehicleDefences,
    operator_pool,
    pursuit,
    repaired,
    speeds,
    vehicle_defences,
    vehicle_dn,
    vehicle_soak_pool,
)
from tray.rules.carbon_grey.weapons import weapon_scale

LORRY = Vehicle(spd="5D", mvr="2D", frm="4D", arm="1D")


def test_an_exact_multiple_of_soak_takes_the_milder_damage():
    ranks = [DAMAGE_LEVELS.index(vehicle_damage(damage, 12)) for damage in (12, 13, 24, 25, 36, 37, 48, 49)]
    assert ranks == [0, 1, 1, 2, 2, 3, 3, 4]


def test_defences_and_speeds():
    assert vehicle_defences(LORRY) == VehicleDefences(-1, 1)
    assert vehicle_defences(replace(LORRY, scale="grand")) == VehicleDefences(-4, -2)
    assert speeds(LORRY) == Speeds(100, 200, 150)
    assert speeds(LORRY, engineer=True).basic_m == 240


def test_the_crew_add_to_the_operators_pool():
    driver = Sheet({"mec": "3D", "drive": "1D"})
    assert operator_pool(LORRY, driver).code == Code(6)
    assert operator_pool(LORRY, driver, copilot=True, engineer=True).code == Code(8)
    assert operator_pool(replace(LORRY, faults=("shaken_crew",)), driver).code == Code(5)
    assert operator_pool(LORRY, None).code == Code(2)


def test_scale_multiplies_the_frame_and_not_the_armour():
    assert vehicle_soak_pool(LORRY, "character").code == Code(9)
    assert vehicle_soak_pool(LORRY, weapon_scale(WEAPONS["rocket"], "vehicle")).code == Code(5)
    assert vehicle_soak_pool(LORRY, "grand", bypass=True, evasion="2D").code == Code(6)
    assert vehicle_soak_pool(replace(LORRY, faults=("steering",)), "grand", evasion="2D").code == Code(5)


@pytest.mark.parametrize(
    ("level", "faces", "change"),
    [
        ("none", [], {}),
        ("light", [1], {"spd_lost": 1}),
        ("light", [2], {}),
        ("heavy", [3], {"mvr_lost": 2}),
        ("light", [4], {"weapons_out": 1, "weapon_hits": ("light",)}),
        ("light", [5], {"arm_lost": 1}),
        ("light", [6, 2], {"faults": ("instruments",)}),
        ("light", [6, 4], {"faults": ("steering",), "mvr_lost": 1}),
        ("light", [6, 6, 5, 5], {"arm_lost": 1, "frm_lost": 1}),
        ("severe", [6, 6, 1, 1], {"spd_lost": 3, "arm_lost": 3}),
        ("destroyed", [], {"destroyed": True}),
    ],
)
def test_the_hit_tables(level, faces, change):
    hit = vehicle_hit(LORRY, level, 30, faces)
    assert (hit.vehicle, hit.next_throw) == (replace(LORRY, **change), None)
    for thrown in range(len(faces)):
        assert vehicle_hit(LORRY, level, 30, faces[:thrown]).next_throw.dice == 1
    with pytest.raises(RulesError, match="no more throws"):
        vehicle_hit(LORRY, level, 30, [*faces, 1])


def test_a_frame_at_0d_destroys_the_vehicle():
    hulk = replace(LORRY, arm_lost=1, frm_lost=2)
    assert [vehicle_hit(hulk, level, 30, [5]).vehicle.destroyed for level in ("light", "heavy")] == [
        False,
        True,
    ]


def test_occupants_take_half():
    shaken = vehicle_hit(LORRY, "light", 31, [6, 1]).vehicle
    for vehicle, faces in ((LORRY, [2]), (shaken, [6, 1])):
        assert vehicle_hit(vehicle, "light", 31, faces).consequences[0].steps[0].total == 15
    assert (fire_step().total, fire_step(house=HouseRules(vehicle_fire="dice")).code) == (20, Code(2))


def test_faults_and_repairs():
    blind = replace(LORRY, faults=("instruments",), spd_lost=2)
    assert [vehicle_dn(blind, dn) for dn in (15, 25, 35)] == [25, 30, 35]
    assert repaired(repaired(blind, "instruments"), "spd") == LORRY
    assert [repair_step(what).dn for what in ("light", "heavy", "severe", "stalling")] == [10, 20, 30, 25]


@pytest.mark.parametrize(
    ("gap", "winner", "after", "state"),
    [
        (81, "pursuer", 1, "on"),
        (80, "pursuer", 0, "caught"),
        (120, "quarry", 240, "on"),
        (121, "quarry", 241, "escaped"),
        (50, None, 50, "on"),
    ],
)
def test_a_pursuit_ends_at_no_gap_or_past_three_moves(gap, winner, after, state):
    result = pursuit(gap, 80, 120, winner)
    assert (result.gap_m, result.state) == (after, state)
