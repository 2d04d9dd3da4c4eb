"""Whether six counts look like those of fair dice, and how far that can be trusted.

One look at a chi-square test is not how people use it: they watch the chart grow, and stop when it alarms
them. So the test can only make dice *suspect*. Calling them *uneven* takes evidence that stays valid however
often it is looked at.
"""

import math
from collections.abc import Sequence
from typing import Literal

import msgspec

Verdict = Literal["too_few", "even", "suspect", "uneven"]

FEWEST_DICE = 60
SUSPECT_RATE = 0.05
"""The most often that one look finds any of several fair sets suspect, or worse."""
UNEVEN_RATE = 0.01
"""The most often that a fair set is ever called uneven."""

# Chi-square is approximate, and at 0.05 it would overshoot the stated rate on small samples.
_CUT_OFF = 0.8 * SUSPECT_RATE
# Dirichlet priors for a trick die, a badly made one, and a slightly lopsided one.
_PRIORS = (1, 10, 100)
# All six intervals cover the truth together 95 times in 100.
_Z = 2.638


class FaceShare(msgspec.Struct, frozen=True):
    """The face's true share lies between `low` and `high`."""

    face: int
    count: int
    share: float
    low: float
    high: float


class Evenness(msgspec.Struct, frozen=True):
    """`p` is chi-square's. `noticeable` is the share of one face that would be caught 4 times in 5."""

    dice: int
    faces: tuple[FaceShare, ...]
    verdict: Verdict
    headline: str
    explanation: str
    chi_square: float | None = None
    p: float | None = None
    noticeable: float | None = None


def judge(counts: Sequence[int], sets: int = 1) -> Evenness:
    """The verdict with its figures and words. `counts` are of the faces 1 to 6, of one of so many `sets`."""
    dice = sum(counts)
    faces = tuple(_share(face, count, dice) for face, count in enumerate(counts, 1))
    found = verdict(counts, sets)
    if found == "too_few":
        more = f"Only {dice} of the {FEWEST_DICE} dice that a first verdict needs have been read."
        return Evenness(dice, faces, found, "Too few throws to say", more)
    statistic, noticeable = chi_square(counts), _noticeable(dice, sets)
    odd = max(faces, key=lambda each: abs(each.share - 1 / 6))
    oddest = f"{odd.face} came up {odd.share:.1%} of the time, against 16.7% for fair dice."
    headline, explanation = {
        "even": (
            "No sign of bias",
            f"That is no proof. With {dice:,} dice, one face would have to come up about "
            f"{noticeable:.{1 if dice > 5000 else 0}%} of the time, not 16.7%, to be noticed reliably.",
        ),
        "suspect": (
            "A little unusual",
            f"{oddest} Fair dice bring up this notice at about 1 look in 20, so throw more before you judge.",
        ),
        "uneven": (
            "These dice look uneven",
            f"{oddest} Fewer than 1 fair set in 100 is ever told this. "
            "Check in the photos that the camera reads them rightly.",
        ),
    }[found]
    return Evenness(dice, faces, found, headline, explanation, statistic, chance_of(statistic), noticeable)


def verdict(counts: Sequence[int], sets: int = 1) -> Verdict:
    """The verdict alone. The more `sets` are judged at one look, the more it takes to be suspect."""
    # For fair dice the Bayes factor is a martingale, so it ever reaches 1/rate with at most that chance.
    if _bayes_factor(counts) >= 1 / UNEVEN_RATE:
        return "uneven"
    if sum(counts) < FEWEST_DICE:
        return "too_few"
    return "suspect" if chance_of(chi_square(counts)) < _CUT_OFF / sets else "even"


def chi_square(counts: Sequence[int]) -> float:
    """Pearson's statistic against six equal shares."""
    expected = sum(counts) / 6
    return sum((count - expected) ** 2 for count in counts) / expected


def chance_of(statistic: float) -> float:
    """Chi-square's upper tail with five degrees of freedom, which has a closed form."""
    root = math.sqrt(statistic / 2)
    density = 2 * root / math.sqrt(math.pi) * math.exp(-statistic / 2)
    return min(1.0, math.erfc(root) + density * (1 + statistic / 3))


def _bayes_factor(counts: Sequence[int]) -> float:
    dice = sum(counts)
    logs = (
        dice * math.log(6)
        + math.lgamma(6 * prior)
        - math.lgamma(6 * prior + dice)
        + sum(math.lgamma(prior + count) - math.lgamma(prior) for count in counts)
        for prior in _PRIORS
    )
    return sum(math.exp(min(each, 700)) for each in logs) / len(_PRIORS)


def _share(face: int, count: int, dice: int) -> FaceShare:
    """Wilson's interval."""
    if not dice:
        return FaceShare(face, 0, 0.0, 0.0, 1.0)
    middle = (count + _Z**2 / 2) / (dice + _Z**2)
    reach = _Z * math.sqrt(count * (dice - count) / dice + _Z**2 / 4) / (dice + _Z**2)
    return FaceShare(face, count, count / dice, max(middle - reach, 0.0), min(middle + reach, 1.0))


def _noticeable(dice: int, sets: int) -> float:
    critical = next(tenths / 10 for tenths in range(110, 1000) if chance_of(tenths / 10) < _CUT_OFF / sets)
    # The non-centrality for a power of 0.8. One face that is d too common gives 7.2 d² of it with each die.
    needed = (math.sqrt(critical - 4) + 0.84) ** 2 + 0.6
    return min(1 / 6 + math.sqrt(needed / (7.2 * dice)), 1.0)
