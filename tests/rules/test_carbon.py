import pytest

from tray.rules import RulesError
from tray.rules.carbon import (
    CATALYSTS,
    HouseRules,
    Life,
    action,
    change_life,
    group_action,
    initiative,
    life_state,
    points_available,
    split,
)
from tray.rules.carbon.actions import assign_dice
from tray.rules.carbon.combat import after_timer

FACES = range(1, 7)


def test_the_degree_die_flavours_success_and_failure_alike():
    won, lost = ([action(success, degree, 5) for degree in FACES] for success in (5, 4))
    assert (
        [each.outcome for each in won[::2]]
        == [each.outcome for each in won[1::2]]
        == ["success_with_drawback", "success", "superb_success"]
    )
    assert (
        [each.outcome for each in lost[::2]]
        == [each.outcome for each in lost[1::2]]
        == ["failure_with_consequences", "failure", "near_miss"]
    )
    for actions in (won, lost):
        assert [each.event for each in actions[::2]] == ["complication", None, "advantage"]
    assert action(5, 2, 5, house=HouseRules(degree_two="middle")).outcome == "success"


@pytest.mark.parametrize(
    ("faces", "mods", "floor", "result"),
    [
        ((5, 2), (4, -2), 2, (9, 1, False)),
        ((5, 3), (4, -2), 2, (9, 1, True)),
        ((1, 1), (-2, -2), 1, (-1, 1, False)),
        ((1, 6), (-2, 0), 1, (1, 4, True)),
        ((1, 6), (-2, 0), 2, (1, 4, False)),
        ((1, 3), (-3, 0), 1, (0, 1, False)),
        ((6, 5), (3, 3), 9, (9, 8, True)),
    ],
)
def test_totals_of_0_or_less(faces, mods, floor, result):
    done = action(*faces, floor, *mods)
    assert (done.success_total, done.degree_total, done.succeeded) == result


def test_the_working_and_a_secret_floor():
    done = action(3, 4, 4, 1, -1, house=HouseRules(secret_floor=True))
    assert done.working == "Success 3 + 1 = 4, degree 4 - 1 = 3; floor 4"
    assert done.public_working == "Success 3 + 1 = 4, degree 4 - 1 = 3"
    assert (action(3, 5).succeeded, action(3, 5).band) == (None, "high")


def test_one_throw_can_hit_some_targets_and_miss_others():
    results = group_action(3, 2, 4, [(0, 0), (-1, 0), (0, 3), (0, -2)], success_mod=1)
    assert [each.outcome for each in results] == [
        "success_with_drawback",
        "failure_with_consequences",
        "superb_success",
        "failure_with_consequences",
    ]


def test_telling_the_dice_apart():
    assert assign_dice([2], 5) == (2, 5)
    assert assign_dice([2], 5, house=HouseRules(dice_mode="swapped")) == (5, 2)
    in_turn = HouseRules(dice_mode="sequence")
    assert assign_dice([2], house=in_turn).purpose == "degree_die"
    assert assign_dice([2, 5], house=in_turn) == (2, 5)
    assert (assign_dice([2]).wild, assign_dice([], 2).wild) == (True, False)
    for faces, wild, cause in (([2, 5], None, "one colour"), ([2, 5], 3, "not 3"), ([7], 3, "cannot show 7")):
        with pytest.raises(RulesError, match=cause):
            assign_dice(faces, wild)


def test_the_tracks_and_their_ends():
    splits = [split(points, points) for points in range(-1, 10)]
    assert [each.success_mod for each in splits] == [-2, -2, -1, 0, 0, 1, 1, 2, 3, 4, 4]
    assert [each.degree_mod for each in splits] == [-2, -2, -1, 0, 1, 2, 2, 3, 3, 4, 4]
    assert [bool(each.warnings) for each in splits[-2:]] == [False, True]


def test_points():
    assert points_available([2, 1], [-1], 1) == 7
    assert points_available(statuses=[-6]) == 0
    assert points_available(target_unconscious=True) == 7
    assert split(1, 2, 5).warnings == ("2 points left unspent.",)
    with pytest.raises(RulesError, match="1 point more than the 5"):
        split(3, 3, 5)


def test_catalysts_act_only_on_a_success():
    assert {name: each.amount(3) for name, each in CATALYSTS.items()} == {
        "dagger": 5,
        "thrown_dagger": 3,
        "crossbow": 6,
        "fireball": 6,
        "healing_touch": 4,
    }
    assert CATALYSTS["fireball"].amount(3, False) == 0


@pytest.mark.parametrize(("most", "edges"), [(None, (-8, -9, -16, -17)), (11, (-5, -6, -11, -12))])
def test_both_edges_of_every_state_of_life(most, edges):
    states = [life_state(lp, most) for lp in (1, 0, *edges)]
    assert states == ["conscious", "stable", "stable", "unstable", "unstable", "dead"]


def test_damage_healing_and_the_timer():
    assert change_life(14, 9) == Life(16, "conscious")
    assert change_life(-17, 30) == Life(-17, "dead")
    assert [change_life(lp, -3).timer_restarts for lp in (9, 3, -1, -6)] == [False, True, False, True]
    assert [after_timer(lp) for lp in (5, -8, -9)] == [
        Life(5, "conscious"),
        Life(1, "conscious"),
        Life(-17, "dead"),
    ]


def test_initiative_adds_a_talent_but_a_tie_break_does_not():
    talents = {"elf": 2}
    first = initiative({"elf": [3], "orc": [5], "imp": [6]}, talents)
    assert (first.order[0], first.tied) == ("imp", (("elf", "orc"),))
    assert initiative({"elf": [3, 2], "orc": [5]}, talents).tied
    broken = initiative({"elf": [3, 2], "orc": [5, 3], "imp": [6]}, talents)
    assert (broken.order, broken.tied) == (("imp", "orc", "elf"), ())
