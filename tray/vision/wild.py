"""Which die is the Wild Die, and whose dice these are, judged from how they look."""

import colorsys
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
_ROOT = 1 / GAMMA


@dataclass(frozen=True, slots=True)
class DiceColours:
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


def identify(dice: Sequence[Die], sets: Sequence[DiceColours] = (), colour: str | None = None) -> Identity:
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
    place, (red, green, blue) = _place(*a.body), b.body
    gains = a.floor[0] / b.floor[0], a.floor[1] / b.floor[1], a.floor[2] / b.floor[2]
    relit = (_place(red * gains[0] ** n, green * gains[1] ** n, blue * gains[2] ** n) for n in (0, 0.5, 1))
    return min(math.dist(place, each) for each in relit)


def _place(red: float, green: float, blue: float) -> tuple[float, float, float, float]:
    """A colour as a point. Brightness counts for little, since shadows change it."""
    red, green, blue = (red + 0.004) ** _ROOT, (green + 0.004) ** _ROOT, (blue + 0.004) ** _ROOT
    top, mean = max(red, green, blue), (red + green + blue) / 3
    scale = 1 / (top + 0.15)
    return (red - mean) * scale, (green - mean) * scale, (blue - mean) * scale, 0.38 * math.log(top + 0.05)


def _stands_apart(looks: Sequence[Look], index: int, by: float) -> bool:
    return all(_difference(looks[index], look) > by for other, look in enumerate(looks) if other != index)


def _odd_one_out(looks: Sequence[Look]) -> Identity:
    if len(looks) < 3:
        return Identity((0,), sure=True) if len(looks) == 1 else Identity((), sure=False)
    # Of any three dice at least two are plain, so the nearest pair among them shows what plain is.
    plain, _ = min(itertools.combinations(looks[:3], 2), key=lambda pair: _difference(*pair))
    odd = max(range(len(looks)), key=lambda index: _difference(looks[index], plain))
    others = [look for index, look in enumerate(looks) if index != odd]
    gap = min(_difference(looks[odd], look) for look in others)
    furthest = max(others, key=lambda look: _difference(look, plain))
    spread = max(_difference(look, furthest) for look in others)
    if spread < _TELLABLE and gap > max(_SAME, spread * 1.8):
        return Identity((odd,), sure=gap > _TELLABLE)
    # Overexposure bleaches a colour, but leaves the white dice beside it all the more alike.
    bleached = {look.colour for look in others} == {"white"} and looks[odd].colour not in ("white", "grey")
    if bleached and gap > max(_SAME / 2, spread * 3):
        return Identity((odd,), sure=False)
    return Identity(_odd_hue(looks), sure=False)


def _odd_hue(looks: Sequence[Look]) -> tuple[int, ...]:
    """A guess among coloured dice that are all alike. Shading changes all else about a colour."""
    colours = [colorsys.rgb_to_hsv(*(part**_ROOT for part in look.body)) for look in looks]
    if any(saturation < 0.35 or value < 0.3 for _, saturation, value in colours):
        return ()
    degrees = sorted((((hue - colours[0][0] + 0.5) % 1) * 360, n) for n, (hue, _, _) in enumerate(colours))
    for (odd, index), (near, _), (far, _) in (degrees[:2] + degrees[-1:], degrees[:-3:-1] + degrees[:1]):
        if abs(near - far) < 5 and abs(odd - near) > max(6, 2.2 * abs(near - far)):
            return (index,)
    return ()


def _from(look: Look, taught: Look | None) -> float:
    """The difference, capped: a die that fits nothing taught is just some other die."""
    return min(_difference(look, taught), _TELLABLE) if taught else _TELLABLE


def _misfit(looks: Sequence[Look], dice_set: DiceColours) -> float:
    """How badly the dice fit a set, taking one of them for its Wild Die or none."""
    plain = [_from(look, dice_set.plain) for look in looks]
    gain = max(cost - _from(look, dice_set.wild) for look, cost in zip(looks, plain, strict=True))
    return sum(plain) - max(gain, 0)


def _by_set(looks: Sequence[Look], dice_set: DiceColours) -> Identity:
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
