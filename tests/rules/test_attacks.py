from dataclasses import replace

import pytest

from tray.rules import Code, RulesError
from tray.rules.carbon_grey import (
    WEAPONS,
    HouseRules,
    Sheet,
    after_attack,
    attack_dn,
    attack_pool,
    check,
    damage_pool,
)
from tray.rules.carbon_grey.abilities import ABILITIES, GEAR
from tray.rules.carbon_grey.attacks import fight_continuous, scatter_direction, spend_ammunition, spray
from tray.rules.carbon_grey.grappling import disarm, grapple, grapple_choice, thrown_metres
from tray.rules.carbon_grey.scales import scaled
from tray.rules.carbon_grey.weapons import loaded, range_band, vehicle_weapon

SOLDIER = Sheet({"dex": "3D", "per": "4D", "str": "3D+2", "marksmanship": "1D"})
HIT, MISS, DISASTER = (check("2D", [4], 4, dn) for dn in (7, 9, 28))


def consequences(name, outcome, **given):
    return {each.id: each for each in after_attack(WEAPONS[name], outcome, **given).consequences}


def test_range_bands_include_their_upper_limit():
    bands = [range_band(WEAPONS["pistol"], metres) for metres in (2.9, 3, 10, 10.5, 30, 31, 120)]
    assert bands == ["point_blank", "short", "short", "medium", "medium", "long", "long"]
    assert range_band(WEAPONS["knife"], 2) is None
    for name, metres in (("pistol", 121), ("knife", 3)):
        with pytest.raises(RulesError, match="Move closer"):
            range_band(WEAPONS[name], metres)


def test_attack_dns():
    assert [attack_dn(band, 12) for band in (None, "point_blank", "short", "medium", "long")] == [
        12,
        17,
        22,
        27,
        32,
    ]
    assert attack_dn("point_blank", -5) == 1
    assert attack_dn("medium", 12, weapon=WEAPONS["gas_grenade"]) == 15
    assert [attack_dn("long", 6, weapon=WEAPONS["sniper_rifle"], aimed=aimed) for aimed in (False, True)] == [
        26,
        11,
    ]


@pytest.mark.parametrize(
    ("weapon", "prone", "given", "code"),
    [
        ("rifle", False, {"situation": ["half_cover", "aimed", "high_ground"]}, "4D"),
        ("rifle", True, {}, "6D"),
        ("rifle", True, {"situation": ["braced"]}, "6D"),
        ("bow", True, {"situation": ["braced"]}, "4D"),
        ("rifle", False, {"target_prone": True}, "4D"),
        ("knife", False, {"target_prone": True, "situation": ["high_wind", "high_ground"]}, "5D"),
        ("submachine_gun", False, {"mode": "focus"}, "6D"),
    ],
)
def test_attack_pools(weapon, prone, given, code):
    assert str(attack_pool(replace(SOLDIER, prone=prone), WEAPONS[weapon], **given).code) == code


@pytest.mark.parametrize(
    ("weapon", "given", "code", "times"),
    [
        (WEAPONS["sword"], {}, "5D+1", 1),
        (WEAPONS["fist"], {"modifiers": [ABILITIES["deadly_fists"], ABILITIES["deadly_blade"]]}, "4D+2", 1),
        (WEAPONS["pistol"], {"exceptional": True}, "4D", 2),
        (WEAPONS["pistol"], {"exceptional": True, "house": HouseRules(double_mode="dice")}, "8D", 1),
        (WEAPONS["pistol"], {"modifiers": [GEAR["fire_against_airships"]]}, "8D", 1),
        (WEAPONS["sawn_off_shotgun"], {"band": "short"}, "10D", 1),
        (WEAPONS["sawn_off_shotgun"], {"band": "medium"}, "8D", 1),
        (WEAPONS["submachine_gun"], {"mode": "focus"}, "6D", 1),
        (WEAPONS["rocket"], {}, "8D", 1),
        (loaded(WEAPONS["shotgun"], "incendiary"), {}, "10D", 1),
        (vehicle_weapon("medium"), {}, "20D", 1),
        (vehicle_weapon("heavy"), {"target_scale": "vehicle"}, "24D", 1),
        (vehicle_weapon("heavy"), {"house": HouseRules(scale_mode="total")}, "12D", 4),
    ],
)
def test_damage_takes_no_penalty(weapon, given, code, times):
    built = damage_pool(weapon, replace(SOLDIER, injury="wounded", fatigue=2, actions=3), **given)
    assert (str(built.code), built.times) == (code, times)


def test_only_the_larger_side_is_scaled():
    assert scaled("2D+2", "grand", "character") == (Code(10, 2), 1)
    assert scaled("2D+2", "character", "grand") == (Code(2, 2), 1)
    with pytest.raises(RulesError, match="at most 200 dice"):
        scaled("51D", "grand", "character")


def test_any_success_hits_once_the_roll_is_settled():
    results = [after_attack(WEAPONS["rifle"], check("2D", [4], 5, dn)) for dn in (4, 9, 10)]
    assert [(each.strikes, each.exceptional) for each in results] == [
        (True, True),
        (True, False),
        (False, False),
    ]
    with pytest.raises(RulesError, match="not settled"):
        after_attack(WEAPONS["rifle"], check("2D", [4], 6, 5))


def test_a_wild_1_empties_a_gun_after_the_shot():
    one = check("2D", [6], 1, 5, option="setback")
    result = after_attack(WEAPONS["rifle"], one)
    assert result.hit and result.out_of_ammunition
    assert not after_attack(WEAPONS["knife"], one).out_of_ammunition


def test_counted_ammunition():
    gun, house = WEAPONS["submachine_gun"], HouseRules(ammo_mode="counted")
    assert (
        after_attack(gun, check("2D", [6], 1, 5, option="setback"), ammunition=2, house=house).ammunition == 1
    )
    assert after_attack(gun, HIT, mode="sweep", ammunition=10, house=house).out_of_ammunition
    with pytest.raises(RulesError, match="Reload"):
        spend_ammunition(gun, 9, "sweep", house=house)
    with pytest.raises(RulesError, match="not Full Auto"):
        attack_pool(SOLDIER, WEAPONS["light_rifle"], mode="sweep")


def test_a_missed_grenade_scatters_and_still_goes_off():
    missed = consequences("incendiary_grenade", MISS, band="long")
    assert list(missed) == ["scatter", "blast", "continuous"]
    assert missed["scatter"].steps[0].code == Code(3)
    assert "scatter" not in consequences("incendiary_grenade", HIT, band="long")
    shell = after_attack(vehicle_weapon("heavy", artillery=True), MISS, band="medium", indirect=True)
    assert shell.consequences[0].steps[0].times == 30
    assert (scatter_direction(1), scatter_direction(4)) == ("beyond", "short")


def test_a_volatile_weapon_blows_up_on_a_catastrophe():
    assert list(consequences("flamethrower", DISASTER, metres=4)) == ["detonation"]
    assert not consequences("flamethrower", check("2D", [4], 4, 27))


def test_a_rocket_fired_too_close_hurts_its_user():
    assert consequences("rocket", HIT, metres=9)["backblast"].steps[0].code == Code(4)
    assert "backblast" in consequences("rocket", HIT, band="point_blank")
    assert "backblast" not in consequences("rocket", HIT, metres=10)
    assert not consequences("pistol", HIT, band="point_blank")


def test_venom_calls_for_stamina():
    fangs = replace(WEAPONS["fist"], properties=("venom",))
    (step,) = after_attack(fangs, HIT).consequences[0].steps
    assert (step.skills, step.dn, step.on_failure.id) == (("stamina",), 15, "mortally_wounded")


def test_a_spray_is_dodged_unless_a_wild_1_spoils_it():
    assert spray(check("2D", [5], 1, use="damage")).id == "missed"
    (dodge,) = spray(check("2D", [5], 2, use="damage"), aware=False).steps
    assert (dodge.skills, dodge.dn, dodge.on_failure.steps[0].total) == (("instinct",), 15, 7)


def test_continuous_damage_is_fought_2d_at_a_time():
    assert [fight_continuous(code) for code in ("5D", "3D", "2D")] == [Code(3), Code(1), Code()]


def test_only_the_stronger_grappler_may_throw():
    weaker = Sheet({"str": "3D+1"})
    assert grapple(SOLDIER, weaker, "throw").steps[0].dn == 9
    assert grapple(SOLDIER, weaker, "squeeze").steps[0].code == Code(3, 2)
    assert "throw" not in [option.id for option in grapple_choice(SOLDIER, SOLDIER).options]
    assert [thrown_metres(SOLDIER, check("2D", [4], 4, dn)) for dn in (3, 8, 9)] == [6, 3, 0]
    assert (disarm(17).skills, disarm(17).dn) == (("reflex", "stamina"), 17)
