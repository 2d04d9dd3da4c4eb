import itertools
import math

import pytest

from tests.records.playing import do, land, sheet, typed
from tray.records import recap as recaps
from tray.records.luck import at_least, at_most, luck
from tray.records.recap import recap
from tray.table.seat import GM, PUBLIC


@pytest.mark.parametrize("dice", [1, 2, 5])
def test_luck_agrees_with_counting_every_throw(dice):
    totals = [sum(faces) for faces in itertools.product(range(1, 7), repeat=dice)]
    for total in range(dice, 6 * dice + 1):
        below, same = sum(each < total for each in totals) / 6**dice, totals.count(total) / 6**dice
        assert luck(dice, total) == pytest.approx(below + same / 2)
        assert (at_most(dice, total), at_least(dice, total)) == pytest.approx((below + same, 1 - below))


def test_luck_of_thousands_of_dice_is_close_to_normal():
    assert luck(4000, 14_000) == pytest.approx(0.5)
    assert luck(4000, 14_108) == pytest.approx((1 + math.erf(108 / math.sqrt(4000 * 35 / 6))) / 2, abs=1e-4)


def test_an_evening(tray, stranger):
    table = tray.table
    ada, bo = sheet(table, "Ada"), sheet(table, "Bo")
    long_shot = typed(table, 5, wild=6, who=ada, code="2D", dn=10)
    options = table.roll(long_shot, GM).choice.options
    do(table, **{"command" if key == "do" else key: value for key, value in options[0].command.items()})
    won = table.state().sheets[ada].hero_points - 6
    miss = typed(table, 1, wild=2, who=bo, code="2D", dn=5)
    do(table, "reroll", roll=miss)
    typed(table, 2, wild=3)
    typed(table, 3, wild=1)

    found = stranger.get("/recap").json
    assert (found["luckiest"]["name"], found["unluckiest"]["name"], found["partial"]) == ("Ada", "Bo", False)
    first, second, nobody = found["rollers"]
    assert (first["luck"], first["expected"]) == pytest.approx((34 / 36, 6 / 36), abs=1e-6)
    assert (second["rolls"], second["dice"], second["average"], second["successes"]) == (2, 4, 2, 1)
    assert (second["checks"], second["expected"]) == (2, pytest.approx(2 * 30 / 36))
    assert (nobody["who"], nobody["complications"], found["everyone"]["advantages"]) == (None, 1, 1)
    points = [(each["won"], each["spent"], each["now"]) for each in found["hero_points"]]
    assert won > 0 and points == [(won, 0, 6 + won), (0, 1, 5)]
    assert [(each["title"], each["roll"]["id"], round(each["chance"] * 36)) for each in found["moments"]] == [
        ("Longest shot", long_shot, 6),
        ("Cruellest miss", miss, 6),
        ("Best throw", long_shot, 3),
        ("Worst throw", miss, 3),
    ]


def test_it_is_of_the_evening_that_has_just_ended(table):
    assert recap(table, GM).everyone.rolls == 0
    typed(table, 1, 2)
    do(table, "advance", to="next_session")
    assert (recap(table, GM).session, recap(table, GM, 2).everyone.rolls) == (1, 0)


def test_doubts_secrets_and_overridden_totals_are_nobodys_luck(table):
    land(table, 6, 6, wild=1, doubted=[0])
    typed(table, 6, 6, wild=6, secrecy="all")
    do(table, "label", roll=typed(table, 6, 6, wild=2), set={"total": 3})
    found = recap(table, GM)
    assert (found.everyone.rolls, found.everyone.dice, found.everyone.luck, found.moments) == (1, 0, None, [])


def test_a_tie_or_a_lone_roller_wins_nothing(table):
    for name in ("Ada", "Bo"):
        typed(table, 2, wild=3, who=sheet(table, name), code="2D")
        assert recap(table, PUBLIC).luckiest is None
    typed(table, 5, wild=4, who=sheet(table, "Cy"), code="2D")
    assert recap(table, PUBLIC).luckiest.name == "Cy"


def test_the_titles_go_to_players_characters_who_took_a_fair_part(table):
    ada, bo, cy = (sheet(table, name) for name in ("Ada", "Bo", "Cy"))
    for _ in range(5):
        typed(table, 4, wild=4, who=ada, code="2D")
    for _ in range(2):
        typed(table, 3, wild=3, who=bo, code="2D")
    typed(table, 1, 1, 1, wild=2, who=cy, code="4D")
    for _ in range(5):
        typed(table, 6, wild=5, who=sheet(table, "Guard", kind="npc", seen=True), code="2D")
    for seat in (GM, PUBLIC):
        found = recap(table, seat)
        assert (found.luckiest_player.name, found.unluckiest_player.name) == ("Ada", "Bo")
        assert (found.luckiest.name, found.unluckiest.name) == ("Guard", "Cy")


def test_an_npc_with_one_roll_is_not_the_luckiest(table):
    typed(table, 2, wild=3, who=sheet(table, "Ada"), code="2D")
    typed(table, 6, wild=5, who=sheet(table, "Guard", kind="npc", seen=True), code="2D")
    found = recap(table, GM)
    assert (found.luckiest_player, [each.who.name for each in found.rollers]) == (None, ["Guard", "Ada"])


def test_carbon_has_odds_but_no_hero_points(table):
    do(table, "switch", game="carbon")
    typed(table, 6, wild=3, who=sheet(table, "Ada"), dn=4)
    found = recap(table, PUBLIC)
    assert (found.everyone.successes, found.hero_points) == (1, [])
    assert 0 < found.everyone.expected < 1


def test_a_session_that_never_ends_is_cut_short_and_says_so(table, monkeypatch):
    monkeypatch.setattr(recaps, "MOST_ROLLS", 2)
    for face in (1, 5, 5):
        typed(table, face, face)
    found = recap(table, GM)
    assert (found.partial, found.everyone.rolls, found.everyone.average) == (True, 2, 5)
