"""The odds against every possible throw, each resolved by the rules themselves."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tray.rules import Code, RulesError, odds, parse_code
from tray.rules.carbon import CATALYSTS, action, split
from tray.rules.carbon_grey import HouseRules, Pool, Side, check, injury, opposed, vehicle_damage

FACES = range(1, 7)


def throws(dice):
    return list(product(FACES, repeat=dice))


def totals(code):
    if isinstance(code, int):
        return [code]
    code = parse_code(code)
    return [sum(faces) + code.pips for faces in throws(code.dice)]


def shares(results):
    results = list(results)
    return {result: Fraction(times, len(results)) for result, times in Counter(results).items()}


def possible(chances):
    return {result: chance for result, chance in chances.items() if chance}


def exploded(resolve, dn, faces=()):
    """Follows the sixes until the best degree is certain."""
    outcome = resolve(faces)
    if outcome.total > 2 * dn:
        return Counter({"exceptional_success": Fraction(1)})
    if outcome.settled:
        return Counter({outcome.degree: Fraction(1)})
    branches = sum((exploded(resolve, dn, (*faces, face)) for face in FACES), Counter())
    return Counter({degree: chance / 6 for degree, chance in branches.items()})


def every_degree(pool, dn, explode):
    house = HouseRules(two_wild="drop_lower" if pool.extra_die else "sum")
    rerolls = FACES if pool.lucky else [None]
    chances = Counter()
    for faces, reroll in product(throws(pool.dice), rerolls):

        def resolve(faces=faces, reroll=reroll, **answers):
            wilds, plain = faces[: pool.wild_dice], faces[pool.wild_dice :]
            lucky = {"lucky": "reroll", "lucky_face": reroll} if reroll else {}
            return check(
                pool.code,
                plain,
                wilds,
                dn + pool.dn_shift,
                bonus=pool.bonus,
                times=pool.times,
                house=house,
                **lucky,
                **answers,
            )

        outcome = resolve()
        if explode and outcome.event == "advantage" and not outcome.succeeded:
            chances += exploded(lambda more: resolve(option="explode", explosions=more), outcome.dn)
        else:
            chances[outcome.degree] += 1
    return {degree: Fraction(ways) / (6**pool.dice * len(rerolls)) for degree, ways in chances.items()}


@pytest.mark.parametrize("explode", [False, True])
@pytest.mark.parametrize(
    ("pool", "dn"),
    [
        (Pool(Code(1)), -2),
        (Pool(Code(1)), 30),
        (Pool(Code(2, 2)), 5),
        (Pool(Code(2, -1)), 12),
        (Pool(Code(3)), 24),
        (Pool(Code(4, 1)), 15),
        (Pool(Code(2), bonus=2, dn_shift=-5, lucky=True), 17),
        (Pool(Code(2), times=2), 21),
        (Pool(Code(3), wild_dice=2), 13),
        (Pool(Code(2), wild_dice=2, lucky=True), 10),
        (Pool(Code(2), wild_dice=2, extra_die=True, lucky=True), 9),
    ],
)
def test_each_degree(pool, dn, explode):
    assert possible(odds.check_odds(pool, dn, explode=explode).degrees) == every_degree(pool, dn, explode)


@pytest.mark.parametrize("dn", [14, 15, 19, 20, 40, 80])
def test_one_explosion_to_any_depth(dn):
    expected = exploded(lambda more: check("3D", [3, 4], 6, dn, option="explode", explosions=more), dn)
    assert possible(odds.explode_odds(13, dn).degrees) == dict(expected)


def test_spending_a_hero_point():
    spent = odds.hero_point_odds("1D+2", 7)
    assert possible(spent.doubled.degrees) == every_degree(Pool(Code(3, 1)), 7, False)
    pairs = [[check("1D+2", [], face, 7) for face in faces] for faces in throws(2)]
    assert possible(spent.rerolled.degrees) == shares(
        (first if first.succeeded else second).degree for first, second in pairs
    )
    assert odds.hero_point_odds("1D+2", 7, house=HouseRules(max_rerolls=0)).rerolled == spent.plain
    assert odds.hero_point_odds("101D", 350).doubled is None


@pytest.mark.parametrize("player", ["a", "b", None])
@pytest.mark.parametrize(("a", "b"), [("2D", "1D+2"), ("2D-1", 7)])
def test_an_opposed_roll(a, b, player):
    winners = shares(
        opposed(Side(bonus=x, npc=player != "a"), Side(bonus=y, npc=player != "b")).winner
        for x, y in product(totals(a), totals(b))
    )
    chances = odds.opposed_odds(a, b, player)
    assert possible({"a": chances.a, "b": chances.b, None: chances.rethrow}) == winners


@pytest.mark.parametrize(
    ("chances", "grade"), [(odds.injury_odds, injury), (odds.vehicle_damage_odds, vehicle_damage)]
)
@pytest.mark.parametrize(
    ("damage", "soak", "exceptional", "house", "damages"),
    [
        ("3D", "2D+1", False, HouseRules(), totals("3D")),
        ("2D", "2D", False, HouseRules(soak_wins_ties=True), totals("2D")),
        (14, "2D-3", False, HouseRules(), [14]),
        ("2D+1", "2D", True, HouseRules(), [2 * total for total in totals("2D+1")]),
        ("1D+2", "1D", True, HouseRules(double_mode="dice"), totals("3D+1")),
    ],
)
def test_damage_against_soak(chances, grade, damage, soak, exceptional, house, damages):
    expected = shares(grade(x, s, house=house) for x, s in product(damages, totals(soak)))
    assert possible(chances(damage, soak, exceptional=exceptional, house=house)) == expected


def test_a_big_pool_is_still_exact():
    degrees = odds.check_odds("24D", 144).degrees
    assert (degrees["partial_success"], sum(degrees.values())) == (Fraction(1, 6**24), 1)
    assert odds.check_odds("23D", 81).success == Fraction(1, 2)


def test_a_carbon_action():
    chances = odds.action_odds(4, 0, -1)
    assert chances.success == Fraction(1, 2) * Fraction(5, 6)
    assert chances.outcomes["superb_success"] == Fraction(1, 2) * Fraction(1, 6)
    assert odds.action_odds(4, catalyst=CATALYSTS["fireball"]).mean_amount == Fraction(7, 2)


@pytest.mark.parametrize(("points", "floor"), [(0, 2), (4, 2), (4, 4), (5, 6), (7, 3), (11, 5), (20, 7)])
def test_no_split_beats_the_best(points, floor):
    dagger = CATALYSTS["dagger"]
    successes, amounts = [], []
    for each in (split(on_success, points - on_success) for on_success in range(points + 1)):
        actions = [action(*faces, floor, each.success_mod, each.degree_mod) for faces in throws(2)]
        successes.append(sum(done.succeeded for done in actions))
        amounts.append(sum(2 + done.degree_total for done in actions if done.succeeded))
    assert odds.best_split(points, floor).odds.success == Fraction(max(successes), 36)
    assert odds.best_split(points, floor, catalyst=dagger).odds.mean_amount == Fraction(max(amounts), 36)


def test_only_the_impossible_and_the_certain_read_as_such():
    chances = (Fraction(0), Fraction(1, 6**9), Fraction(5, 12), 1 - Fraction(1, 6**9), Fraction(1))
    assert [odds.percent(chance) for chance in chances] == ["0%", "<0.1%", "41.7%", ">99.9%", "100%"]


def test_limits():
    with pytest.raises(RulesError, match="at most 200 dice"):
        odds.check_odds(Code(201), 10)
    with pytest.raises(RulesError, match="up to 5,000"):
        odds.check_odds("3D", 5001, explode=True)
