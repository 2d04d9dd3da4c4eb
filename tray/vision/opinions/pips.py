"""The second opinion: pips found by plain filters and fitted to the six layouts, with no net."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from tray.vision.crops import Pose, Pyramid
from tray.vision.reading import Picture

_SIDE, _EDGE_PX = 33, 30
_MIDDLE = _SIDE // 2
_RADII = (2.1, 3.1, 4.4)  # The last is for the large 1 of Asian dice alone.
_SHIFTS = list(itertools.product((-1, 0, 1), repeat=2))
_NO_PIP = len(_RADII) * _SIDE * _SIDE
# Below this fit the panel is tried too, and it is taken if it fits better by the second.
_POOR_FIT, _BETTER_FIT = 0.35, 0.15
_PALE, _BRIGHT, _BURNT, _WHITE = 200, 228, np.full(3, 250), np.full(3, 255)
_GLINT = _BURNT - 15
# In pixels of a face: the margins outside its pips, and outside its middle pip.
_RIM, _ROUND_THE_MIDDLE = 5, 8
# Burnt-out pixels that could hide a pip, and how many more each white pip accounts for.
_PIP_OF_GLARE, _WHITE_PIP = 70, 45
# A share of a face's variance, and a floor to it, that keep faint colours and grain from passing for pips.
_FAINT_COLOUR, _GRAIN = 0.04, 1500
_SOFT_RIM = 0.2  # In half edges: a window fades over this, so that a small error of pose changes little.


class _Window(NamedTuple):
    """The part of a face that is looked at: `reach` is in half edges, and a `squareness` of 2 is a disc."""

    reach: float
    squareness: float


_WHOLE_FACE = _Window(0.95, 3.5)
# Some dice have their pips on an inlaid panel, whose outline is stronger than they are.
_PANEL = _Window(0.74, 2)


@dataclass(frozen=True, slots=True)
class PipCount:
    """The layout that fits a face best.

    `fit` is the share of the face's pattern that it explains, and `faintest` its weakest pip against
    the average one. `body` and `ink` are the face's colours off and on the pips. `glare` is a burnt-out
    patch that is large enough to hide a pip or pass for one.
    """

    face: int
    fit: float
    faintest: float
    body: Picture
    ink: Picture
    glare: bool


@dataclass(frozen=True)
class _Layouts:
    """Every way that pips may lie, one a row. `sites` index the responses, padded with `_NO_PIP`."""

    faces: Picture
    sites: Picture
    spreads: Picture
    body: Picture
    ink: Picture


def prepare_layouts() -> None:
    """Makes the tables now, so that the first throw does not wait for them."""
    _layouts(_WHOLE_FACE)
    _layouts(_PANEL)


def count_pips(pyramid: Pyramid, poses: Sequence[Pose]) -> list[PipCount]:
    """The best layout for each face. A face that fits poorly is tried again within an inlaid panel."""
    counts = _count(pyramid, poses, _WHOLE_FACE)
    poor = [index for index, count in enumerate(counts) if count.fit < _POOR_FIT]
    for index, count in zip(poor, _count(pyramid, [poses[index] for index in poor], _PANEL), strict=True):
        if count.fit > counts[index].fit + _BETTER_FIT:
            counts[index] = count
    return counts


def _count(pyramid: Pyramid, poses: Sequence[Pose], window: _Window) -> list[PipCount]:
    if not poses:
        return []
    layouts, faces = _layouts(window), np.vstack([_flattened(pyramid, pose) for pose in poses])
    patterns = _without_shading(cv2.medianBlur(faces, 3), window)
    responses = [cv2.filter2D(patterns, -1, _disc(radius)).reshape(len(poses), -1, 3) for radius in _RADII]
    responses.append(np.zeros((len(poses), 1, 3), np.float32))
    by_site = np.concatenate(responses, axis=1).transpose(1, 2, 0).copy()
    totals = by_site.take(layouts.sites[0], 0)
    for sites in layouts.sites[1:]:
        totals += by_site.take(sites, 0)
    fits = np.einsum("ijk,ijk->ki", totals, totals) / layouts.spreads
    counts = []
    for die, (best, pixels) in enumerate(zip(fits.argmax(1), faces.reshape(len(poses), -1, 3), strict=True)):
        face = int(layouts.faces[best])
        pips = (by_site[layouts.sites[:face, best], :, die] @ totals[best, :, die]).tolist()
        faintest = min(pips) * face / (sum(pips) + 1e-9)
        body, ink = (median(pixels.compress(where[best], 0)) for where in (layouts.body, layouts.ink))
        glare = _has_glare(pixels, face, min(body.tolist()), min(ink.tolist()))
        counts.append(PipCount(face, float(fits[die, best]), faintest, body, ink, glare))
    return counts


def _has_glare(pixels: Picture, face: int, body: int, ink: int) -> bool:
    if body > _PALE:  # White or ivory plastic burns out all over, and hides nothing.
        return False
    inner = pixels.reshape(_SIDE, _SIDE, 3)[_RIM:-_RIM, _RIM:-_RIM]
    burnt = cv2.countNonZero(cv2.inRange(inner, _BURNT, _WHITE))
    if burnt and face in (3, 5) and body < ink < _BRIGHT:
        # A lamp that glints in one pip glints in all. A glint in the middle alone may be no pip at all.
        glints, middle = cv2.inRange(inner, _GLINT, _WHITE), slice(_ROUND_THE_MIDDLE, -_ROUND_THE_MIDDLE)
        if cv2.countNonZero(glints[middle, middle]) == cv2.countNonZero(glints):
            return True
    return burnt > _PIP_OF_GLARE + _WHITE_PIP * face * (ink > _BRIGHT)


def median(pixels: Picture) -> Picture:
    """Of rows. It ignores highlights. np.median takes several times as long on so few values."""
    middle: Picture = np.sort(pixels, axis=0, kind="stable")[len(pixels) // 2]
    return middle


def _flattened(pyramid: Pyramid, pose: Pose) -> Picture:
    """The top face alone, square on, so that side pips stay out."""
    return pyramid.flattened(pose, _SIDE, _SIDE / _EDGE_PX)


def _without_shading(faces: Picture, window: _Window) -> Picture:
    """Faces less their colour and shading, evened so that red on grey counts as black on white."""
    weights, shading = _weights(window).reshape(-1, 1).repeat(3, 1), _shading(window)
    pixels = faces.reshape(-1, _SIDE * _SIDE, 3).astype(np.float32)
    pixels -= shading @ (shading.T @ (pixels * weights))
    weighted = pixels * weights
    sizes, directions = np.linalg.eigh(weighted.transpose(0, 2, 1) @ pixels)
    even = directions / np.sqrt(np.abs(sizes) + _FAINT_COLOUR * sizes.sum(1, keepdims=True) + _GRAIN)[:, None]
    patterns: Picture = (weighted @ even).reshape(-1, _SIDE, 3)
    return patterns


@cache
def _weights(window: _Window) -> Picture:
    """1 inside the window, falling to 0 at its rim."""
    x, y = np.abs(np.mgrid[:_SIDE, :_SIDE] - _MIDDLE) / (_EDGE_PX / 2)
    distance = (x**window.squareness + y**window.squareness) ** (1 / window.squareness)
    weights: Picture = np.clip((window.reach - distance) / _SOFT_RIM, 0, 1).astype(np.float32)
    return weights


@cache
def _shading(window: _Window) -> Picture:
    """An even level and two slopes, as columns of weighted length 1."""
    x, y = (np.mgrid[:_SIDE, :_SIDE] - _MIDDLE).reshape(2, -1)
    columns = np.stack([np.ones_like(x), x, y], 1)
    shading: Picture = (columns / np.sqrt(_weights(window).reshape(-1) @ columns**2)).astype(np.float32)
    return shading


@cache
def _disc(radius: float) -> Picture:
    reach = int(radius + 0.5)
    distance = np.hypot(*np.mgrid[-reach : reach + 1, -reach : reach + 1])
    disc: Picture = np.clip(radius + 0.5 - distance, 0, 1).astype(np.float32)
    return disc


def _patterns() -> Iterator[list[tuple[int, int]]]:
    """The six faces at every spacing that makers use, in pixels from the middle."""
    yield [(0, 0)]
    for far, turn in itertools.product(range(4, 10), (1, -1)):
        yield [(far, far * turn), (-far, -far * turn)]
        if far > 4:
            yield [(far, far * turn), (-far, -far * turn), (0, 0)]
    for far in range(4, 10):
        corners = list(itertools.product((far, -far), (far, -far)))
        yield corners
        if far > 4:
            yield [*corners, (0, 0)]
    rows = [[(0, far), (0, -far)] for far in range(5, 9)]
    for along in range(6, 11):
        for across in range(max(along - 3, 5), min(along, 9) + 1):
            rows.append(list(itertools.product((across, -across), (along, 0, -along))))
    for row in rows:
        yield row
        yield [(y, x) for x, y in row]


@cache
def _layouts(window: _Window) -> _Layouts:
    faces, sites, masks = [], [], []
    for pips, (size, radius) in itertools.product(_patterns(), enumerate(_RADII)):
        if radius == _RADII[-1] and len(pips) > 1:
            continue
        x, y = np.array(pips).T + _MIDDLE
        if _weights(window)[y, x].min() < 0.1 * (window is _PANEL):
            continue
        points = np.zeros((_SIDE, _SIDE), np.float32)
        points[y, x] = 1
        mask = cv2.convertScaleAbs(cv2.filter2D(points, -1, _disc(radius)), alpha=255)
        for dx, dy in _SHIFTS:
            faces.append(len(pips))
            sites.append([*((size * _SIDE + y + dy) * _SIDE + x + dx), *[_NO_PIP] * (6 - len(pips))])
            masks.append(np.roll(mask, (dy, dx), (0, 1)))
    ink, weights = np.reshape(masks, (len(masks), -1)) / np.float32(255), _weights(window).reshape(-1)
    spreads = (ink * ink) @ weights - (ink @ weights) ** 2 / weights.sum()
    # Lenses and video codecs smear a pip's colour, so the body is the part of the face furthest from any.
    away = np.reshape(
        [cv2.distanceTransform((mask == 0).view(np.uint8), cv2.DIST_L2, 3) for mask in masks], ink.shape
    )
    body = (away >= np.percentile(away[:, weights > 0], 60, axis=1, keepdims=True)) & (weights > 0)
    return _Layouts(np.array(faces), np.array(sites).T.copy(), spreads, body, ink > 0.8)
