"""Carbon Grey's odds. They are those of the dice, before any Wild option but exploding.

A pool is a code, a `Pool` (with its bonus, Lucky and second Wild Die), or a fixed total.
"""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import Literal, TypeVar

from tray.rules.carbon_grey.degrees import DEGREES, SUCCESSES, Degree, degree_of, floored_dn
from tray.rules.carbon_grey.house import DEFAULT_RULES, HouseRules
from tray.rules.carbon_grey.injuries import injury
from tray.rules.carbon_grey.pools import Pool
from tray.rules.carbon_grey.sheets import INJURIES, Injury
from tray.rules.carbon_grey.vehicle_hits import DAMAGE_LEVELS, DamageLevel, vehicle_damage
from tray.rules.codes import MAX_DICE, Code, CodeLike, multiply_code, parse_code
from tray.rules.inputs import RulesError, need_name, need_number
from tray.rules.odds.totals import explosion_at_least, totals_of, wild_throws

PoolLike = Pool | CodeLike | int

# Far above any total of 200 dice. An explosion's exact fraction grows with the distance to the DN.
MAX_DN = 5000

_Level = TypeVar("_Level", bound=str)


@dataclass(frozen=True, slots=True)
class Odds:
    """`degrees` runs from the worst to the best, and sums to 1."""

    degrees: Mapping[Degree, Fraction]

    @property
    def success(self) -> Fraction:
        """The chance of a partial success or better."""
        return sum((self.degrees[degree] for degree in SUCCESSES), Fraction())


@dataclass(frozen=True, slots=True)
class OpposedOdds:
    """The chance that each side wins, and that a tie has to be thrown again."""

    a: Fraction
    b: Fraction
    rethrow: Fraction


@dataclass(frozen=True, slots=True)
class HeroPointOdds:
    """The roll as it is, doubled before the throw, and rerolled once if it fails.

    `doubled` is None if the pool would be too big.
    """

    plain: Odds
    doubled: Odds | None
    rerolled: Odds


def check_odds(pool: PoolLike, dn: int, *, explode: bool = False) -> Odds:
    """With `explode`, every failure with a Wild 6 is exploded. A `Pool`'s `dn_shift` is applied here."""
    pool = _as_pool(pool)
    dn = _checked_dn(need_number(dn, "The DN") + pool.dn_shift)
    totals = totals_of(pool)
    if not explode or not pool.code.dice:
        return _by_degree(totals.at_least, dn)
    throws = wild_throws(pool)
    advantage = Fraction(sum(face == 6 for _, face in throws), len(throws))
    sixes = totals_of(pool, wild_face=6)

    def at_least(needed: int) -> Fraction:
        lifted = sum(
            (
                ways * explosion_at_least(-((total - needed) // pool.times))
                for total, ways in sixes
                if total < min(dn, needed)
            ),
            Fraction(),
        )
        return totals.at_least(needed) + advantage * lifted / sixes.all_ways

    return _by_degree(at_least, dn)


def explode_odds(total: int, dn: int) -> Odds:
    """For a failed roll whose Wild Die shows 6, or one whose explosion has just shown another 6."""
    need_number(total, "The total", -MAX_DN, MAX_DN)
    return _by_degree(lambda needed: explosion_at_least(needed - total), _checked_dn(dn))


def hero_point_odds(pool: PoolLike, dn: int, *, house: HouseRules = DEFAULT_RULES) -> HeroPointOdds:
    """The odds of a check with no Hero Point, and with one spent in each of the two ways."""
    pool = _as_pool(pool)
    plain = check_odds(pool, dn)
    twice = multiply_code(pool.code, 2, carry=house.carry_pips)
    doubled = check_odds(replace(pool, code=twice), dn) if twice.dice <= MAX_DICE else None
    if house.max_rerolls == 0:
        return HeroPointOdds(plain, doubled, plain)
    failure = 1 - plain.success
    rerolled = {
        degree: chance * (failure + (degree in SUCCESSES)) for degree, chance in plain.degrees.items()
    }
    return HeroPointOdds(plain, doubled, Odds(rerolled))


def opposed_odds(a: PoolLike, b: PoolLike, player: Literal["a", "b"] | None = None) -> OpposedOdds:
    """`player` is the side that is a PC, if exactly one is; it wins ties."""
    if player is not None:
        need_name(player, ("a", "b"), "side")
    a_totals, b_totals = totals_of(_as_pool(a)), totals_of(_as_pool(b))

    def a_leads_by(lead: int) -> Fraction:
        ways = sum(ways * a_totals.ways_at_least(total + lead) for total, ways in b_totals)
        return Fraction(ways, a_totals.all_ways * b_totals.all_ways)

    a_wins, b_wins = a_leads_by(0 if player == "a" else 1), 1 - a_leads_by(1 if player == "b" else 0)
    return OpposedOdds(a_wins, b_wins, 1 - a_wins - b_wins)


def injury_odds(
    damage: PoolLike, soak: PoolLike, *, exceptional: bool = False, house: HouseRules = DEFAULT_RULES
) -> dict[Injury, Fraction]:
    """The chance of each injury. Leave `exceptional` out for a pool that `damage_pool` has doubled."""
    pool = _hit(damage, exceptional, house)
    return _graded(pool, _as_pool(soak), lambda x, s: injury(x, s, house=house), INJURIES[1:-1])


def vehicle_damage_odds(
    damage: PoolLike, soak: PoolLike, *, exceptional: bool = False, house: HouseRules = DEFAULT_RULES
) -> dict[DamageLevel, Fraction]:
    """The chance of each level of damage to a vehicle or an object. See `injury_odds` for `exceptional`."""
    pool = _hit(damage, exceptional, house)
    return _graded(pool, _as_pool(soak), lambda x, s: vehicle_damage(x, s, house=house), DAMAGE_LEVELS)


def _as_pool(pool: PoolLike) -> Pool:
    if isinstance(pool, Pool):
        return pool
    return Pool(Code(0, pool) if isinstance(pool, int) else parse_code(pool))


def _checked_dn(dn: int) -> int:
    if dn > MAX_DN:
        raise RulesError(f"Odds are worked out for DNs up to {MAX_DN:,}. Use a lower one.")
    return floored_dn(dn)


def _hit(damage: PoolLike, exceptional: bool, house: HouseRules) -> Pool:
    pool = _as_pool(damage)
    if not exceptional:
        return pool
    if house.double_mode == "dice" and pool.code.dice:
        return replace(pool, code=multiply_code(pool.code, 2, carry=house.carry_pips))
    return replace(pool, times=2 * pool.times)


def _by_degree(at_least: Callable[[int], Fraction], dn: int) -> Odds:
    totals = range(-MAX_DN, 2 * dn + 2)
    starts = [
        totals[bisect_left(totals, rank, key=lambda total: DEGREES.index(degree_of(total, dn)))]
        for rank in range(1, len(DEGREES))
    ]
    tails = [Fraction(1), *map(at_least, starts), Fraction()]
    return Odds(dict(zip(DEGREES, (this - better for this, better in pairwise(tails)), strict=True)))


def _graded(
    damage: Pool, soak: Pool, grade: Callable[[int, int], _Level], levels: Sequence[_Level]
) -> dict[_Level, Fraction]:
    """More damage never grades milder, so each level's start is found by bisection."""
    damages, soaks = totals_of(damage), totals_of(soak)

    def ways_from(rank: int, soaked: int) -> int:
        return damages.ways_from(
            bisect_left(damages.totals, rank, key=lambda x: levels.index(grade(x, soaked)))
        )

    all_ways = damages.all_ways * soaks.all_ways
    tails = [sum(ways * ways_from(rank, total) for total, ways in soaks) for rank in range(1, len(levels))]
    spans = pairwise([all_ways, *tails, 0])
    return {
        level: Fraction(this - worse, all_ways) for level, (this, worse) in zip(levels, spans, strict=True)
    }
