from dataclasses import replace

import pytest

from tray.rules import RulesError
from tray.rules.carbon_grey import HouseRules, Sheet, check, defences, pool, sheet_pool, soak_pool
from tray.rules.carbon_grey.abilities import ABILITIES, GEAR, shard
from tray.rules.carbon_grey.hero_points import mission_hero_points, session_hero_points
from tray.rules.carbon_grey.pools import aids_open, rescue
from tray.rules.carbon_grey.sheets import armour

SCOUT = Sheet(
    {"DEX": "4D+1", "kno": "3D", "per": "2D+2", "str": "3D", "wil": "2D", "Reflex": "2D", "grit": "1D"}
)


def scout(*names, **changes):
    return replace(SCOUT, modifiers=tuple({**ABILITIES, **GEAR}[name] for name in names), **changes)


@pytest.mark.parametrize(
    ("codes", "given", "code"),
    [
        (["3D+2", "1D+2"], {}, "5D+1"),
        ("3D+2", {"dice_mod": 2, "actions": 4, "assists": 3}, "5D+2"),
        ("3D", {"actions": 0}, "3D"),
        ("3D+1", {"dice_mod": -2}, "1D+1"),
        ("3D+1", {"dice_mod": -3}, "1D"),
        ("1D-1", {}, "1D"),
        ("+2", {"double": True}, "2D"),
        ("3D+2", {"dice_mod": -1, "double": True}, "5D+1"),
        ("2D+2", {"double": True, "house": HouseRules(carry_pips=False)}, "4D+4"),
        ("2D", {"assists": 5, "house": HouseRules(max_assists=2)}, "4D"),
        ("100D", {"double": True}, "200D"),
    ],
)
def test_a_pool_is_added_netted_floored_and_then_doubled(codes, given, code):
    assert str(pool(codes, **given)) == code


def test_doubling_cannot_pass_the_limit():
    with pytest.raises(RulesError, match="at most 200 dice"):
        pool("100D+2", double=True)


def test_a_sheets_pool_shows_every_part():
    built = sheet_pool(scout("alert", injury="wounded", trauma="shaken", fatigue=1, actions=2), "reflex")
    assert (
        built.working
        == "DEX 4D+1, Reflex 2D, Wounded -1D, Trauma -1D, Fatigue -1D, 2 actions -1D, Danger Sense +1D: 3D+1"
    )


def test_skills_are_found_however_they_are_written():
    assert str(sheet_pool(SCOUT, "Climb/Jump").code) == "3D"
    sailor = Sheet({"mec": "2D", "Sailing": "1D"}, extra_skills={"sailing": "MEC"})
    assert str(sheet_pool(sailor, "sailing").code) == "3D"
    with pytest.raises(RulesError, match="'juggling'"):
        sheet_pool(SCOUT, "juggling")


def test_a_misspelt_name_on_a_sheet_does_not_count_as_0d():
    with pytest.raises(RulesError, match="'stelth'"):
        Sheet({"stelth": "2D"})
    with pytest.raises(RulesError, match="surprised, ready, psyche"):
        Sheet(printed_defences={"redy": 9})


@pytest.mark.parametrize(
    ("pieces", "penalty"),
    [
        ([], 0),
        (["+2", "+1"], 0),
        (["+2", "+2"], 1),
        (["1D", "1D"], 1),
        (["2D+1"], 2),
        (["2D+2", "+1"], 2),
        (["3D+1"], 3),
        (["6D"], 3),
    ],
)
def test_armour_penalties(pieces, penalty):
    assert armour(pieces).penalty == penalty


def test_armour_hinders_only_some_rolls():
    heavy = scout(armour=("2D",))
    codes = [str(sheet_pool(heavy, skill).code) for skill in ("stealth", "swimming", "lifting", "scholar")]
    assert codes == ["3D+1", "2D", "3D", "3D"]
    assert str(sheet_pool(scout(exempt_armour=("2D",)), "stealth").code) == "4D+1"


@pytest.mark.parametrize(
    ("sheet", "given", "code"),
    [
        (scout(armour=("1D", "+1")), {}, "4D+1"),
        (scout(armour=("1D",)), {"bypass": True}, "3D"),
        (scout(armour=("3D", "+2")), {}, "6D"),
        (scout(armour=("1D",), injury="wounded"), {"double": True}, "5D"),
        (scout(injury="wounded", fatigue=1, actions=3), {}, "1D"),
        (scout(injury="wounded"), {"house": HouseRules(soak_penalties=False)}, "3D"),
        (scout(actions=3), {}, "3D"),
        (scout(full_defence=True), {}, "5D"),
        (scout("tough", "thick_hide"), {}, "7D"),
        (scout(), {"scale": "grand"}, "12D"),
    ],
)
def test_soak(sheet, given, code):
    assert str(soak_pool(sheet, **given).code) == code


def test_defences_ignore_pips_and_yield_to_printed_ones():
    plain = defences(SCOUT)
    assert (plain.surprised, plain.ready, plain.psyche) == (6, 12, 6)
    assert defences(scout("steady_mind", "alien_mind")).psyche == 17
    assert defences(scout(printed_defences={"ready": 10})).ready == 10


def test_flux_skills_need_a_die_of_their_own_or_a_shard():
    with pytest.raises(RulesError, match="at least 1D"):
        sheet_pool(SCOUT, "DIV")
    assert str(sheet_pool(SCOUT, "divine", modifiers=[shard(3)]).code) == "3D"


def test_abilities_apply_only_to_their_rolls():
    medic = scout("healer", "bandage", "learned", "lucky", "stealth_mastery")
    medical, stealth = sheet_pool(medic, "medical", tags=["treating_injury"]), sheet_pool(medic, "stealth")
    assert (str(medical.code), medical.bonus, medical.dn_shift, medical.lucky) == ("4D", 2, -5, True)
    assert (str(stealth.code), stealth.bonus, stealth.dn_shift) == ("6D+1", 0, 0)
    assert str(sheet_pool(scout("flux_fed"), "wil", surge_count=4).code) == "6D"
    assert str(sheet_pool(scout("unstoppable", injury="wounded"), "kno").code) == "3D"


def test_grit_and_trauma():
    assert str(sheet_pool(scout(full_defence=True), "wil", tags=["against_trauma"]).code) == "3D"
    assert str(sheet_pool(scout(trauma="traumatized"), "grit", tags=["trauma_treatment"]).code) == "3D"


def test_keepsakes_open_only_when_they_apply():
    built = sheet_pool(scout("second_chance", "last_reprieve"), "wil")

    def open_at(dn):
        return [aid.effect for aid in aids_open(built, check(built.code, [2], 2, dn))]

    assert [open_at(dn) for dn in (4, 23, 24)] == [[], ["reroll"], ["reroll", "rescue"]]
    saved = rescue(check(built.code, [2], 2, 24))
    assert (saved.degree, saved.setback, saved.may_reroll) == ("partial_success", True, False)


def test_a_trigger_waits_for_the_wild_choice():
    built = sheet_pool(scout("misfire"), "wil", tags=["ranged_attack"])
    assert not aids_open(built, check("2D", [4], 1, 3))
    assert aids_open(built, check("2D", [4], 1, 3, option="setback")) == (GEAR["misfire"],)


def test_hero_points():
    refresh = HouseRules(hp_refresh=True)
    assert [mission_hero_points(held, house=refresh) for held in (2, 9)] == [6, 9]
    assert mission_hero_points(2) == 2
    assert str(session_hero_points(scout("heroic", "heirloom").modifiers)) == "1D+1"
