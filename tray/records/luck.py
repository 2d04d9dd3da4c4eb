"""How lucky a sum of dice is, from its whole distribution."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray


def luck(dice: int, total: int) -> float:
    """The share of all throws of that many dice that come out lower, with ties counted half."""
    return (at_most(dice, total - 1) + at_most(dice, total)) / 2


def at_most(dice: int, total: int) -> float:
    """The chance that so many dice add up to `total` or less."""
    return float(_cumulative(dice)[total - dice]) if total >= dice else 0.0


def at_least(dice: int, total: int) -> float:
    """The chance that so many dice add up to `total` or more."""
    return at_most(dice, 7 * dice - total)


@lru_cache(maxsize=32)
def _cumulative(dice: int) -> NDArray[np.float64]:
    """The chance of each total or less, from the lowest total up.

    It is right to about twelve places. An evening's dice run to thousands, too many for exact fractions.
    """
    size = 1 << (5 * dice).bit_length()
    chances = np.fft.irfft(np.fft.rfft(np.full(6, 1 / 6), size) ** dice, size)
    cumulative: NDArray[np.float64] = np.clip(np.cumsum(chances), 0, 1)
    return cumulative
