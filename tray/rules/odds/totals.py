"""The distribution of a pool's total."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, product

import icepool  # type: ignore[import-untyped, unused-ignore]

from tray.rules.carbon_grey import Pool
from tray.rules.carbon_grey.checks import may_be_lucky
from tray.rules.inputs import FACES


class Totals:
    """Each total of a pool in rising order, and the number of ways to throw it."""

    def __init__(self, die: icepool.Die[int], flat: int, times: int) -> None:
        self.totals = [(total + flat) * times for total in die.outcomes()]
        self._ways = list(die.quantities())
        self._ways_below = [0, *accumulate(self._ways)]
        self.all_ways = self._ways_below[-1]

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return zip(self.totals, self._ways, strict=True)

    def ways_from(self, index: int) -> int:
        """The number of ways to throw `totals[index]` or more."""
        return self.all_ways - self._ways_below[index]

    def ways_at_least(self, total: int) -> int:
        """The number of ways to throw `total` or more, whether or not the pool can make just that."""
        return self.ways_from(bisect_left(self.totals, total))

    def at_least(self, total: int) -> Fraction:
        """The chance of throwing `total` or more."""
        return Fraction(self.ways_at_least(total), self.all_ways)


# Summing the dice is most of the cost of a query, and a table asks about the same few pools all evening.
@lru_cache(maxsize=64)
def dice_sum(dice: int) -> icepool.Die[int]:
    """The distribution of the sum of so many plain dice. With none, it is always 0."""
    return dice @ icepool.Die(FACES) if dice else icepool.Die([0])


def totals_of(pool: Pool, *, wild_face: int | None = None) -> Totals:
    """With `wild_face`, only the throws in which that face counts as the Wild Die."""
    flat = pool.code.pips + pool.bonus
    if not pool.code.dice or (wild_face is None and pool.wild_dice == 1 and not pool.lucky):
        return Totals(dice_sum(pool.code.dice), flat, pool.times)
    counted = Counter(added for added, face in wild_throws(pool) if wild_face in (None, face))
    return Totals(dice_sum(pool.dice - pool.wild_dice) + icepool.Die(counted), flat, pool.times)


def wild_throws(pool: Pool) -> list[tuple[int, int]]:
    """What the Wild Dice add and the face that counts, for each equally likely throw and Lucky reroll."""
    throws = []
    for *wilds, reroll in product(FACES, repeat=pool.wild_dice + 1):
        if pool.lucky and may_be_lucky(wilds):
            wilds[wilds.index(1)] = reroll
        throws.append((max(wilds) if pool.extra_die else sum(wilds), max(wilds)))
    return throws


def explosion_at_least(total: int) -> Fraction:
    """The chance that an exploding die adds `total` or more.

    In closed form, since icepool's own explosion stops at a fixed depth.
    """
    sixes, rest = divmod(max(total, 1) - 1, 6)
    return Fraction(6 - rest, 6 ** (sixes + 1))
