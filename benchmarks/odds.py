"""CPU time of each kind of odds query on pools of 1D to 24D+2, from an empty cache and from a full one."""

import statistics
import sys
import time
from collections.abc import Callable

from tray.rules import Code, odds
from tray.rules.carbon_grey import Pool
from tray.rules.odds.totals import dice_sum

LIMIT_MS = 50
REPEATS = 5

QUERIES: dict[str, Callable[[Code], object]] = {
    "degrees": lambda code: odds.check_odds(code, 4 * code.dice),
    "exploding": lambda code: odds.check_odds(code, 7 * code.dice, explode=True),
    "exploding, Lucky, two Wild Dice": lambda code: odds.check_odds(
        Pool(code, wild_dice=min(code.dice, 2), lucky=True), 7 * code.dice, explode=True
    ),
    "one explosion": lambda code: odds.explode_odds(3 * code.dice, 5 * code.dice),
    "Hero Point": lambda code: odds.hero_point_odds(code, 4 * code.dice),
    "opposed": lambda code: odds.opposed_odds(code, Code(max(code.dice - 1, 1)), "a"),
    "injury": lambda code: odds.injury_odds(code, Code(max(code.dice - 1, 1)), exceptional=True),
    "best Carbon split": lambda code: odds.best_split(code.dice, 4),
}


def cpu_ms(query: Callable[[Code], object], code: Code, *, cold: bool) -> float:
    """The median CPU time of the query. If `cold`, the cache of sums is emptied before each run."""
    times = []
    for _ in range(REPEATS):
        if cold:
            dice_sum.cache_clear()
        start = time.process_time()
        query(code)
        times.append(1000 * (time.process_time() - start))
    return statistics.median(times)


def main() -> int:
    """Prints the slowest pool for each query. Returns 1 if any is over the limit."""
    print(f"{'slowest pool, median of ' + str(REPEATS):34}{'cold ms':>8}{'warm ms':>9}")
    worst = 0.0
    for name, query in QUERIES.items():
        times = [[cpu_ms(query, Code(dice, 2), cold=cold) for cold in (True, False)] for dice in range(1, 25)]
        cold_ms, warm_ms = (max(column) for column in zip(*times, strict=True))
        print(f"{name:34}{cold_ms:8.1f}{warm_ms:9.1f}")
        worst = max(worst, cold_ms)
    print(f"worst {worst:.1f} ms, limit {LIMIT_MS} ms")
    return int(worst > LIMIT_MS)


if __name__ == "__main__":
    sys.exit(main())
