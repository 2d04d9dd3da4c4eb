"""Follows a camera that shakes or drifts, so that its movement is not taken for the dice's.

Lengths are in pixels of the small picture.
"""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from tray.throws.motion import CameraMove, Mask
from tray.vision.reading import Picture

STILL: CameraMove = np.eye(3)

# One landmark to a cell gives about fifty. Each is judged over a patch, which must lie in the picture.
_CELL, _PATCH, _BORDER = 32, 9, 5
# Levels a pixel, squared. A fainter edge is noise.
_FAINTEST_EDGE = 3
# A move has four unknowns.
_LEAST_LANDMARKS = 4
# The light is smooth over this much, so what is left of a picture without it is the scene's own.
_LIGHTING = (15, 15)
# A search this wide, on two halvings of the picture, follows a phone that swings 25 pixels in a frame.
_WINDOW, _HALVINGS = (13, 13), 2
# Eight steps, or fewer once one is this short.
_PRECISION = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03)
# Low enough that a plain edge, with no corner, is followed too.
_LEAST_CORNER = 1e-6

# The camera has not moved if this share of the landmarks is this near its old place. Hands hide the rest.
_UNMOVED_SHARE, _UNMOVED = 0.4, 0.1
# A landmark this near to where a move would put it agrees with the move.
_AGREEING = 0.6
# A move under a pixel is believed if nearly all landmarks agree, however few they are.
_NEARLY_ALL = 0.9
# A larger one needs this share of them, spread over this share of the picture: a hand carries only its own.
_ENOUGH, _SPREAD = 0.45, 0.5
# The fit begins by tolerating a hand's landmarks, and ends by ignoring them.
_TOLERANCES = (3.0, 1.5, 0.8, 0.5, 0.3)
# Keeps the fit from sliding along the edges when they all run one way.
_STIFFNESS = 0.02
# Turn and zoom are fitted as what they do at this distance, so that all four unknowns are of one size.
_LEVER = 100


class Landmarks:
    """The best edge in each part of a picture. One a part, so that a few dice cannot outvote the scenery.

    A plain tray has hardly any corners, so a landmark is trusted only across its edge.
    """

    def __init__(self, grey: Picture, avoid: Mask | None = None) -> None:
        self._picture = _without_lighting(grey)
        dx, dy = (cv2.Sobel(self._picture, cv2.CV_32F, *order, scale=1 / 8) for order in ((1, 0), (0, 1)))
        xx, xy, yy = (cv2.blur(product, (_PATCH, _PATCH)) for product in (dx * dx, dx * dy, dy * dy))
        strength = xx + yy
        if avoid is not None:
            strength[cv2.resize(avoid, grey.shape[::-1]) > 0] = 0
        strength = strength[:-_BORDER, :-_BORDER]
        points, trust = [], []
        for top in range(_BORDER, grey.shape[0] - _CELL // 2, _CELL):
            for left in range(_BORDER, grey.shape[1] - _CELL // 2, _CELL):
                _, best, _, (x, y) = cv2.minMaxLoc(strength[top : top + _CELL, left : left + _CELL])
                if best > _FAINTEST_EDGE:
                    at = top + y, left + x
                    points.append(at[::-1])
                    trust.append(np.array([[xx[at], xy[at]], [xy[at], yy[at]]]) / best)
        self._points, self._trust = np.array(points, np.float32), np.array(trust)

    def find(self, grey: Picture, guess: CameraMove) -> CameraMove | None:
        """The move from the landmarks' picture to this one: `guess` itself if it holds, None if none does."""
        if len(self._points) < _LEAST_LANDMARKS:
            return None
        expected = _moved(self._points, guess)
        found, _, _ = cv2.calcOpticalFlowPyrLK(
            self._picture,
            _without_lighting(grey),
            self._points,
            expected.copy(),
            winSize=_WINDOW,
            maxLevel=_HALVINGS,
            criteria=_PRECISION,
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
            minEigThreshold=_LEAST_CORNER,
        )
        if np.mean(self._misfit(found - expected) < _UNMOVED) > _UNMOVED_SHARE:
            return guess
        move = self._fit(expected, found) @ guess
        agreeing = self._points[self._misfit(found - _moved(self._points, move)) < _AGREEING]
        if len(agreeing) > _NEARLY_ALL * len(found) and np.abs(found - expected).mean() < 1:
            return move
        if len(agreeing) < max(2 * _LEAST_LANDMARKS, _ENOUGH * len(found)):
            return None
        return None if (np.ptp(agreeing, axis=0) < _SPREAD * np.array(grey.shape[::-1])).any() else move

    def _fit(self, expected: NDArray[Any], found: NDArray[Any]) -> CameraMove:
        """The turn, zoom and shift that most landmarks agree on, by ever stricter reweighting."""
        x, y = expected.T / _LEVER
        one, zero = np.ones_like(x), np.zeros_like(x)
        effects = np.array([[x, -y, one, zero], [y, x, zero, one]]).transpose(2, 0, 1)
        flow = found - expected
        weighed = effects.transpose(0, 2, 1) @ self._trust
        squares, sums = weighed @ effects, (weighed @ flow[..., None])[..., 0]
        best = np.array([0.0, 0.0, *np.median(flow, axis=0)])
        for tolerance in _TOLERANCES:
            weights = 1 / (1 + (self._misfit(flow - effects @ best) / tolerance) ** 2) ** 2
            best = np.linalg.solve(np.tensordot(weights, squares, 1) + _STIFFNESS * np.eye(4), weights @ sums)
        zoom, turn = best[:2] / _LEVER
        return np.array([[1 + zoom, -turn, best[2]], [turn, 1 + zoom, best[3]], [0.0, 0.0, 1.0]])

    def _misfit(self, errors: NDArray[Any]) -> NDArray[Any]:
        return np.asarray(np.sqrt(np.abs(np.einsum("ni,nij,nj->n", errors, self._trust, errors))))


def step_between(before: Picture, now: Picture, hand: Mask) -> CameraMove | None:
    """The camera's move between two frames, however far, if one explains them better than none."""
    free = 1 - cv2.resize(hand, before.shape[::-1], interpolation=cv2.INTER_NEAREST)
    was, seen = (_without_lighting(each).astype(np.float32) - 128 for each in (before, now))
    (x, y), _ = cv2.phaseCorrelate(was * free, seen * free)
    step = Landmarks(before, avoid=hand).find(now, np.array([[1, 0, x], [0, 1, y], [0, 0, 1.0]]))
    if step is None:
        return None
    brought_back = cv2.warpAffine(
        seen, step[:2], seen.shape[::-1], flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    )
    moved, unmoved = (np.vdot(was * free, each) for each in (brought_back, seen))
    return step if moved > unmoved else None


def travel(move: CameraMove, width: int, height: int) -> float:
    """How far a move carries the corner that it carries farthest."""
    if move is STILL:
        return 0.0
    corners = np.array([(0, 0), (width, 0), (0, height), (width, height)], np.float32)
    return float(np.linalg.norm(_moved(corners, move) - corners, axis=1).max())


def follow(half: Picture, move: CameraMove, onto: Picture) -> Picture:
    """An earlier half-sized picture as the camera would see it now. What it never saw comes from `onto`."""
    if move is STILL:
        return half
    halved = move[:2] * (1.0, 1.0, 0.5)
    return cv2.warpAffine(half, halved, onto.shape[1::-1], onto.copy(), borderMode=cv2.BORDER_TRANSPARENT)


def _moved(points: NDArray[Any], move: CameraMove) -> NDArray[Any]:
    return np.asarray(points @ move[:2, :2].T + move[:2, 2], np.float32)


def _without_lighting(grey: Picture) -> Picture:
    return cv2.addWeighted(grey, 1.0, cv2.blur(grey, _LIGHTING), -1.0, 128)
