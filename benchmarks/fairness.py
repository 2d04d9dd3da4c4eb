"""How often simulated dice are accused, fair ones and lopsided ones. Exits 1 if a stated rate is broken."""

import sys
from collections.abc import Sequence

import numpy as np

from tray.records.evenness import SUSPECT_RATE, UNEVEN_RATE, verdict

FAIR = (1 / 6,) * 6
_THROWN_TOGETHER = 6


def lopsided(sixes: float) -> tuple[float, ...]:
    """The six faces' shares for a die that shows a six so often, and the others evenly."""
    return (*((1 - sixes) / 5,) * 5, sixes)


def looks_accusing(
    random: np.random.Generator, shares: Sequence[float], dice: int, sets: int, looks: int
) -> float:
    """The share of looks at which any of the sets is suspect or uneven."""
    tables = random.multinomial(dice, shares, (looks, sets)).tolist()
    return (
        sum(any(verdict(counts, sets) in ("suspect", "uneven") for counts in each) for each in tables) / looks
    )


def ever_uneven(random: np.random.Generator, shares: Sequence[float], dice: int, sets: int) -> float:
    """The share of sets that are ever called uneven, when someone looks after every throw."""
    runs = (random.multinomial(_THROWN_TOGETHER, shares, dice // _THROWN_TOGETHER) for _ in range(sets))
    return sum("uneven" in map(verdict, run.cumsum(0).tolist()) for run in runs) / sets


def main() -> None:
    """Prints how often fair and lopsided sets are accused, at several numbers of dice."""
    random = np.random.default_rng(0)
    broken = False
    for sets in (1, 4):
        for dice in (60, 100, 1000, 100_000):
            rate = looks_accusing(random, FAIR, dice, sets, 40_000)
            broken |= rate > SUSPECT_RATE
            print(f"{sets} fair sets of {dice:7,} dice: accused at {rate:.1%} of looks")
    rate = ever_uneven(random, FAIR, 3000, 3000)
    print(f"a fair set, watched for 3,000 dice: ever called uneven {rate:.2%}")
    for sixes in (0.2, 0.25, 1 / 3):
        rates = (
            f"{looks_accusing(random, lopsided(sixes), n, 1, 4000):.0%} at {n:,}" for n in (100, 400, 1600)
        )
        print(f"six on {sixes:.0%} of throws: caught {', '.join(rates)}")
    sys.exit(broken or rate > UNEVEN_RATE)


if __name__ == "__main__":
    main()
