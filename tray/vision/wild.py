"""Which die is the Wild Die, and whose dice these are, judged from how they look."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from tray.vision.colours import GAMMA
from tray.vision.reading import Die, Look

_SAME = 0.2
"""Dice of one set are nearer than this to each other, wherever they lie."""
_TELLABLE = 0.25
_CLEAR_LEAD = 0.07


@dataclass(frozen=True, slots=True)
class DiceSet:
    """Taught dice. A set with no owner is the table's."""

    owner: str | None = None
    plain: Look | None = None
    wild: Look | None = None


@dataclass(frozen=True, slots=True)
class Identity:
    """`wild` holds indices into the dice. It is `sure` only of exactly one clear Wild Die, or of no dice."""

    wild: tuple[int, ...]
    sure: bool
    owner: str | None = None


def identify(dice: Sequence[Die], sets: Sequence[DiceSet] = (), colour: str | None = None) -> Identity:
    """By the named `colour`, else by the taught set that fits best, else by the odd colour out."""
    looks = [die.look for die in dice]
    if not looks:
        return Identity((), sure=True)
    if colour:
        wild = tuple(index for index, look in enumerate(looks) if look.colour == colour)
        return Identity(wild, len(wild) == 1 and _stands_apart(looks, wild[0], _SAME / 2))
    fits = sorted(
        ((_misfit(looks, each), each) for each in sets if each.wild or each.plain), key=lambda fit: fit[0]
    )
    if not fits:
        return _odd_one_out(looks)
    rivals = [each for misfit, each in fits if misfit < fits[0][0] + _CLEAR_LEAD]
    answers = [_by_set(looks, each) for each in rivals]
    owners = {answer.owner for answer in answers} - {None}
    agreed = all(answer.wild == answers[0].wild for answer in answers)
    return Identity(answers[0].wild, answers[0].sure and agreed, owners.pop() if len(owners) == 1 else None)


def alike(a: Look, b: Look) -> bool:
    """Too near in colour to be told apart in every light."""
    return _difference(a, b) < _TELLABLE


def _difference(a: Look, b: Look) -> float:
    """About 0.6 from white to black or to yellow. The floor may have changed with the light, or by itself."""
    gains = [now / then for now, then in zip(a.floor, b.floor, strict=True)]
    relit = ([part * gain**share for part, gain in zip(b.body, gains, strict=True)] for share in (0, 0.5, 1))
    return min(math.dist(_place(a.body), _place(body)) for body in relit)


def _place(body: Sequence[float]) -> list[float]:
    """A colour as a point. Brightness counts for little, since shadows change it."""
    levels = [(part + 0.004) ** (1 / GAMMA) for part in body]
    brightest, mean = max(levels), sum(levels) / 3
    return [*((level - mean) / (brightest + 0.15) for level in levels), 0.38 * math.log(brightest + 0.05)]


def _stands_apart(looks: Sequence[Look], index: int, by: float) -> bool:
    return all(_difference(looks[index], look) > by for other, look in enumerate(looks) if other != index)


def _odd_one_out(looks: Sequence[Look]) -> Identity:
    if len(looks) < 3:
        return Identity((0,), sure=True) if len(looks) == 1 else Identity((), sure=False)
    apart = {
        pair: _difference(looks[pair[0]], looks[pair[1]])
        for pair in itertools.combinations(range(len(looks)), 2)
    }
    for odd in max(apart, key=apart.__getitem__):
        gap = min(difference for pair, difference in apart.items() if odd in pair)
        spread = max(difference for pair, difference in apart.items() if odd not in pair)
        if spread < _TELLABLE and gap > max(_SAME, spread * 1.8):
            return Identity((odd,), sure=gap > _TELLABLE)
    return Identity((), sure=False)


def _from(look: Look, taught: Look | None) -> float:
    """The difference, capped: a die that fits nothing taught is just some other die."""
    return min(_difference(look, taught), _TELLABLE) if taught else _TELLABLE


def _misfit(looks: Sequence[Look], dice_set: DiceSet) -> float:
    """How badly the dice fit a set, taking one of them for its Wild Die or none."""
    plain = [_from(look, dice_set.plain) for look in looks]
    gain = max(cost - _from(look, dice_set.wild) for look, cost in zip(looks, plain, strict=True))
    return sum(plain) - max(gain, 0)


def _by_set(looks: Sequence[Look], dice_set: DiceSet) -> Identity:
    to_plain = [_from(look, dice_set.plain) for look in looks]
    to_wild = [_from(look, dice_set.wild) for look in looks]
    theirs = all(min(pair) < _SAME for pair in zip(to_plain, to_wild, strict=True))
    owner = dice_set.owner if theirs else None
    if dice_set.wild is None:
        odd = _odd_one_out(looks)
        return Identity(odd.wild, odd.sure, owner)
    nearest = min(to_wild)
    wild = tuple(n for n, each in enumerate(to_wild) if each < min(to_plain[n], nearest + _SAME / 2))
    return Identity(wild, len(wild) == 1 and nearest < _SAME and _stands_apart(looks, wild[0], _SAME), owner)
