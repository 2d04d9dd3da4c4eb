"""Which die is the Wild Die, and whose dice these are, judged from how they look."""

import colorsys
import itertools
import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tray.vision.colours import GAMMA
from tray.vision.reading import Die, Look, Marking

_SAME = 0.2
"""Dice of one set are nearer than this to each other, wherever they lie."""
_TELLABLE = 0.25
"""Colours that are further apart than this stay apart in any light."""
_CLEAR_LEAD = 0.07  # A set that fits the dice worse than the best by less than this may as well be theirs.
_ROOT = 1 / GAMMA
# These keep noise in a near-black colour from counting as a hue, or as a change of brightness.
_BLACK, _DIMMEST_HUE, _DIMMEST = 0.004, 0.15, 0.05
_BRIGHTNESS_WEIGHT = 0.38  # Little, since shadows change it.
# An untaught Wild Die is so many times further from the others than they are from each other.
_ODD_BY_SPREADS, _BLEACHED_BY_SPREADS = 1.8, 3
# A guess by hue alone needs dice as vivid and bright as this, and hues in degrees as near and as far apart.
_LEAST_SATURATION, _LEAST_VALUE = 0.35, 0.3
_SAME_HUE, _OTHER_HUE, _HUE_BY_SPREADS = 5, 6, 2.2

# Sizes are compared by their logarithms. The reader measures one to about 0.03.
_TELLABLE_SIZE = math.log(1.18)  # 16 mm from 20 mm or from 12 mm, but not from 18 mm.
# Of the way from the plain size to the Wild Die's: a die between these two might be either.
_PLAINLY_PLAIN, _PLAINLY_WILD = 0.4, 0.6


@dataclass(frozen=True, slots=True)
class DiceColours:
    """Taught dice. A set with no owner is the table's."""

    owner: str | None = None
    plain: Look | None = None
    wild: Look | None = None

    @property
    def wild_size(self) -> float | None:
        """The logarithm of the Wild Die's size over the others', if that alone tells it from them."""
        plain, wild = self.plain, self.wild
        if not (plain and wild and plain.share and wild.share and alike(plain, wild)):
            return None
        step = math.log(wild.share / plain.share)
        return step if abs(step) > _TELLABLE_SIZE and not self.wild_marking else None

    @property
    def wild_marking(self) -> Marking | None:
        """The Wild Die's, if the others are of its colour but have the other marking."""
        plain, wild = self.plain, self.wild
        if not (plain and wild and plain.marking and alike(plain, wild)):
            return None
        return wild.marking if wild.marking is not plain.marking else None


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


def odd_make(looks: Sequence[Look]) -> int | None:
    """The index of the one die of three or more that differs in its marking, or else in its size."""
    if len(looks) < 3:
        return None
    markings = [look.marking for look in looks]
    lone = [index for index, marking in enumerate(markings) if markings.count(marking) == 1]
    return lone[0] if lone and None not in markings else _odd_size(looks)


def _odd_size(looks: Sequence[Look]) -> int | None:
    sizes = [math.log(look.share) for look in looks if look.share]
    if len(sizes) != len(looks):
        return None
    rising = sorted(sizes)
    for odd, others in ((rising[0], rising[1:]), (rising[-1], rising[:-1])):
        if others[-1] - others[0] < _TELLABLE_SIZE < abs(odd - statistics.median(others)):
            return sizes.index(odd)
    return None


def _difference(a: Look, b: Look) -> float:
    """About 0.6 from white to black or to yellow. The floor may have changed with the light, or by itself."""
    place, (red, green, blue) = _place(*a.body), b.body
    gains = a.floor[0] / b.floor[0], a.floor[1] / b.floor[1], a.floor[2] / b.floor[2]
    relit = (_place(red * gains[0] ** n, green * gains[1] ** n, blue * gains[2] ** n) for n in (0, 0.5, 1))
    return min(math.dist(place, each) for each in relit)


def _place(red: float, green: float, blue: float) -> tuple[float, float, float, float]:
    """A colour as a point."""
    red, green, blue = (red + _BLACK) ** _ROOT, (green + _BLACK) ** _ROOT, (blue + _BLACK) ** _ROOT
    top, mean = max(red, green, blue), (red + green + blue) / 3
    scale, brightness = 1 / (top + _DIMMEST_HUE), _BRIGHTNESS_WEIGHT * math.log(top + _DIMMEST)
    return (red - mean) * scale, (green - mean) * scale, (blue - mean) * scale, brightness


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
    if spread < _TELLABLE and gap > max(_SAME, spread * _ODD_BY_SPREADS):
        return Identity((odd,), sure=gap > _TELLABLE)
    # Overexposure bleaches a colour, but leaves the white dice beside it all the more alike.
    bleached = {look.colour for look in others} == {"white"} and looks[odd].colour not in ("white", "grey")
    if bleached and gap > max(_SAME / 2, spread * _BLEACHED_BY_SPREADS):
        return Identity((odd,), sure=False)
    return Identity(_odd_hue(looks), sure=False)


def _odd_hue(looks: Sequence[Look]) -> tuple[int, ...]:
    """A guess among coloured dice that are all alike. Shading changes all else about a colour."""
    colours = [colorsys.rgb_to_hsv(*(part**_ROOT for part in look.body)) for look in looks]
    if any(saturation < _LEAST_SATURATION or value < _LEAST_VALUE for _, saturation, value in colours):
        return ()
    degrees = sorted((((hue - colours[0][0] + 0.5) % 1) * 360, n) for n, (hue, _, _) in enumerate(colours))
    for (odd, index), (near, _), (far, _) in (degrees[:2] + degrees[-1:], degrees[:-3:-1] + degrees[:1]):
        if abs(near - far) < _SAME_HUE and abs(odd - near) > max(
            _OTHER_HUE, _HUE_BY_SPREADS * abs(near - far)
        ):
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
    if marking := dice_set.wild_marking:
        markings = {n: look.marking for n, look in enumerate(looks) if to_wild[n] < _TELLABLE}
        return Identity(*_by_marking(markings, marking), owner)
    if (step := dice_set.wild_size) and dice_set.plain and (plain_share := dice_set.plain.share):
        shares = {n: look.share for n, look in enumerate(looks) if to_wild[n] < _TELLABLE}
        places = {n: share and math.log(share / plain_share) / step for n, share in shares.items()}
        return Identity(*_by_size(places), owner)
    nearest = min(to_wild)
    wild = tuple(n for n, each in enumerate(to_wild) if each < min(to_plain[n], nearest + _SAME / 2))
    return Identity(wild, len(wild) == 1 and nearest < _SAME and _stands_apart(looks, wild[0], _SAME), owner)


def _by_marking(markings: Mapping[int, Marking | None], wild: Marking) -> tuple[tuple[int, ...], bool]:
    """The Wild Dice, and whether that is sure. A logo may be on either kind, so it is at best a guess."""
    found = tuple(index for index, marking in markings.items() if marking is wild)
    unknown = tuple(index for index, marking in markings.items() if marking is None)
    return found or (unknown if len(unknown) == 1 else ()), len(found) == 1


def _by_size(places: Mapping[int, float | None]) -> tuple[tuple[int, ...], bool]:
    """The Wild Dice, and whether that is sure. A place is 0 for the plain size and 1 for the Wild Die's."""
    measured = {index: place for index, place in places.items() if place is not None}
    wild = tuple(index for index, place in measured.items() if place > 1 / 2)
    between = any(_PLAINLY_PLAIN < place < _PLAINLY_WILD for place in measured.values())
    unmeasured = tuple(places.keys() - measured.keys())
    if not wild and len(unmeasured) == 1:
        return unmeasured, False
    return wild, len(wild) == 1 and not between
