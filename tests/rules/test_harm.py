import pytest

from tray.rules import Code, RulesError
from tray.rules.carbon_grey import (
    HouseRules,
    Modifier,
    Reconstructed,
    Sheet,
    death_check,
    hit_level,
    injury,
    mental_attack,
    suffer,
)
from tray.rules.carbon_grey.abilities import ABILITIES, GEAR
from tray.rules.carbon_grey.flux_effects import FLUX_EFFECTS
from tray.rules.carbon_grey.injuries import stack
from tray.rules.carbon_grey.recovery import exertion, fatigue_is_mortal, natural_healing, treatment
from tray.rules.carbon_grey.sheets import INJURIES, TRAUMAS
from tray.rules.carbon_grey.traumas import trauma

NONE, STUNNED, WOUNDED, DOWN, DYING, DEAD = INJURIES


def test_an_exact_multiple_of_soak_takes_the_worse_injury():
    levels = [injury(damage, 11) for damage in (1, 10, 11, 21, 22, 32, 33, 500)]
    assert levels == [STUNNED, STUNNED, WOUNDED, WOUNDED, DOWN, DOWN, DYING, DYING]
    assert [injury(damage, 11, house=HouseRules(soak_wins_ties=True)) for damage in (11, 22)] == [
        STUNNED,
        DOWN,
    ]


@pytest.mark.parametrize(
    ("current", "after"),
    [
        (NONE, [STUNNED, WOUNDED, DOWN, DYING]),
        (STUNNED, [STUNNED, WOUNDED, DOWN, DYING]),
        (WOUNDED, [WOUNDED, DOWN, DOWN, DYING]),
        (DOWN, [DOWN, DYING, DYING, DYING]),
        (DYING, [DYING, DEAD, DEAD, DEAD]),
        (DEAD, [DEAD] * 4),
    ],
)
def test_every_injury_on_top_of_every_other(current, after):
    assert [stack(current, new) for new in (STUNNED, WOUNDED, DOWN, DYING)] == after


def test_what_changes_a_hits_level():
    assert hit_level(Sheet(cannon_fodder=True), 1, None) == DOWN
    assert hit_level(Sheet(modifiers=(FLUX_EFFECTS["flux_milder"].modifier,)), 20, 10) == WOUNDED
    stone = Sheet(modifiers=(Modifier("Stone skin", "immune", 12, ("damage",)),))
    assert [hit_level(stone, damage, 10) for damage in (12, 13)] == [NONE, WOUNDED]
    with pytest.raises(RulesError, match="soak"):
        hit_level(Sheet(), 5, None)


def test_an_injury_says_what_is_thrown_next():
    (stamina,) = suffer(Sheet(), WOUNDED).steps
    assert (stamina.skills, stamina.dn, stamina.on_failure.id) == (("stamina",), 15, "prone")
    second = suffer(Sheet(injury=WOUNDED), WOUNDED)
    assert (second.injury, second.prone, second.steps) == (DOWN, True, ())
    (death,) = suffer(Sheet(), DYING, house=HouseRules(death_counter_start=3)).steps
    assert (death.code, death.prompt) == (Code(2), "Death check: throw 2D; under 3 is death")
    assert suffer(Sheet(modifiers=(ABILITIES["unflinching"],)), STUNNED).injury == NONE


def test_a_hero_point_buys_a_new_injury_down_and_leaves_the_old():
    hurt = Sheet(injury=WOUNDED)
    assert suffer(hurt, DYING, hero_points=1).choice.chooser == "player"
    bought = suffer(hurt, DYING, hero_points=1, answer="buy_down")
    assert (bought.level, bought.injury, bought.hero_points_spent, bought.steps) == (STUNNED, WOUNDED, 1, ())
    for sheet, level, points in ((hurt, DYING, 0), (hurt, STUNNED, 1), (Sheet(npc=True), DYING, 1)):
        assert suffer(sheet, level, hero_points=points).choice is None
        with pytest.raises(RulesError, match="Hero Point"):
            suffer(sheet, level, hero_points=points, answer="buy_down")


def test_a_pulled_punch_only_stuns():
    harms = [suffer(Sheet(), level, pulled=True) for level in (WOUNDED, DOWN, DYING)]
    assert [(harm.injury, harm.stun_rounds) for harm in harms] == [
        (STUNNED, 2),
        (STUNNED, 12),
        (STUNNED, None),
    ]
    assert harms[-1].steps[0].code == Code(1, 1)
    assert suffer(Sheet(injury=DYING), WOUNDED, pulled=True).text == "Out cold for an hour"


def test_only_a_total_below_the_round_kills():
    lives, dies = death_check([2, 3], 5), death_check([2, 3], 6)
    assert (lives.dead, lives.next_round, dies.dead, dies.next_round) == (False, 6, True, None)


def test_an_exact_multiple_of_psyche_takes_the_worse_trauma():
    ranks = [TRAUMAS.index(trauma(total, 6)) for total in (5, 6, 11, 12, 17, 18, 23, 24, 99)]
    assert ranks == [0, 1, 1, 2, 2, 3, 3, 4, 4]
    assert trauma(24, 6, house=HouseRules(tables=Reconstructed(severe_trauma_multiple=5))) == "traumatized"


def test_mental_attacks():
    def attacked(total, **sheet):
        return mental_attack(Sheet({"wil": "2D"}, **sheet), total, corrupt_source=True)

    shaken = attacked(12)
    assert (shaken.steps[0].code, shaken.steps[0].unit, shaken.corruption) == (Code(2), "minutes", 1)
    assert attacked(5).corruption == 0
    assert (attacked(12, trauma="traumatized").trauma, attacked(12, trauma="traumatized").steps) == (
        "traumatized",
        (),
    )
    assert [attacked(total, modifiers=(ABILITIES["fearless"],)).level for total in (12, 13)] == [
        "none",
        "shaken",
    ]
    assert attacked(20, modifiers=(GEAR["warded"],)).level == "none"
    assert attacked(6, cannon_fodder=True).text == "Gives way"


@pytest.mark.parametrize(
    ("ailment", "level", "dn", "takes", "becomes"),
    [
        ("injury", STUNNED, 5, None, NONE),
        ("injury", WOUNDED, 10, "2D minutes", NONE),
        ("injury", DOWN, 15, "1D hours", WOUNDED),
        ("injury", DYING, 20, "1D days", DOWN),
        ("trauma", "shaken", 10, "2D minutes", NONE),
        ("trauma", "severely_traumatized", 20, "1D days", NONE),
        ("toxin", "minor", 5, None, NONE),
        ("toxin", "deadly", 30, "2D days", "serious"),
    ],
)
def test_treatment(ailment, level, dn, takes, becomes):
    care = treatment(ailment, level)
    assert (care.roll.dn, care.time and f"{care.time.code} {care.time.unit}", care.becomes) == (
        dn,
        takes,
        becomes,
    )


def test_kits_help_only_slow_treatment_and_nothing_helps_the_dead():
    suits = [GEAR["medical_kit"].concerns(treatment("injury", level).tags) for level in (STUNNED, WOUNDED)]
    assert suits == [False, True]
    rest = natural_healing(DOWN)
    assert (rest.roll.skills, rest.roll.dn, rest.becomes) == (("stamina",), 15, WOUNDED)
    with pytest.raises(RulesError, match="no injury that can be treated"):
        treatment("injury", DEAD)


def test_fatigue_is_mortal_once_it_reaches_str_with_its_pips():
    assert [fatigue_is_mortal("2D", levels) for levels in (0, 1, 2)] == [False, False, True]
    assert [fatigue_is_mortal("2D+2", levels) for levels in (2, 3)] == [False, True]
    assert exertion("icy_water").dn == 25
