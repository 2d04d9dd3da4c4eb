"""Follows a camera that shakes or drifts, so that its movement is not taken for the dice's."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from tray.throws.glimpse import Mask, Pose
from tray.vision.reading import Picture

_CELL = 32
_LEAST_LANDMARKS = 4


class Landmarks:
    """The best edge in each part of a picture. One a part, so that a few dice cannot outvote the scenery.

    A plain tray has hardly any corners, so a landmark is trusted only across its edge.
    """

    def __init__(self, grey: Picture, avoid: Mask | None = None) -> None:
        self._picture = _without_lighting(grey)
        dx, dy = (cv2.Sobel(self._picture, cv2.CV_32F, *order, scale=1 / 8) for order in ((1, 0), (0, 1)))
        xx, xy, yy = (cv2.blur(product, (9, 9)) for product in (dx * dx, dx * dy, dy * dy))
        strength = xx + yy
        if avoid is not None:
            strength[cv2.resize(avoid, grey.shape[::-1]) > 0] = 0
        strength = strength[:-5, :-5]
        points, trust = [], []
        for top in range(5, grey.shape[0] - _CELL // 2, _CELL):
            for left in range(5, grey.shape[1] - _CELL // 2, _CELL):
                _, best, _, (x, y) = cv2.minMaxLoc(strength[top : top + _CELL, left : left + _CELL])
                if best > 3:
                    at = top + y, left + x
                    points.append(at[::-1])
                    trust.append(np.array([[xx[at], xy[at]], [xy[at], yy[at]]]) / best)
        self._points, self._trust = np.array(points, np.float32), np.array(trust)

    def find(self, grey: Picture, guess: Pose) -> Pose | None:
        """The move from the landmarks' picture to this one, or None if they do not agree on any."""
        if len(self._points) < _LEAST_LANDMARKS:
            return None
        expected = _moved(self._points, guess)
        found, _, _ = cv2.calcOpticalFlowPyrLK(
            self._picture,
            _without_lighting(grey),
            self._points,
            expected.copy(),
            winSize=(13, 13),
            maxLevel=2,
            criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03),
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
            minEigThreshold=1e-6,
        )
        if np.mean(self._misfit(found - expected) < 0.1) > 0.4:
            return guess
        move = self._fit(expected, found) @ guess
        agreeing = self._points[self._misfit(found - _moved(self._points, move)) < 0.6]
        if len(agreeing) > 0.9 * len(found) and np.abs(found - expected).mean() < 1:
            return move
        if len(agreeing) < max(2 * _LEAST_LANDMARKS, 0.45 * len(found)):
            return None
        # A hand carries only its own part of the picture along.
        return None if (np.ptp(agreeing, axis=0) < 0.5 * np.array(grey.shape[::-1])).any() else move

    def _fit(self, expected: NDArray[Any], found: NDArray[Any]) -> Pose:
        """The turn, zoom and shift that most landmarks agree on, by ever stricter reweighting."""
        x, y = expected.T / 100
        one, zero = np.ones_like(x), np.zeros_like(x)
        effects = np.array([[x, -y, one, zero], [y, x, zero, one]]).transpose(2, 0, 1)
        flow = found - expected
        weighed = effects.transpose(0, 2, 1) @ self._trust
        squares, sums = weighed @ effects, (weighed @ flow[..., None])[..., 0]
        best = np.array([0.0, 0.0, *np.median(flow, axis=0)])
        for tolerance in (3.0, 1.5, 0.8, 0.5, 0.3):
            weights = 1 / (1 + (self._misfit(flow - effects @ best) / tolerance) ** 2) ** 2
            best = np.linalg.solve(np.tensordot(weights, squares, 1) + 0.02 * np.eye(4), weights @ sums)
        zoom, turn = best[:2] / 100
        return np.array([[1 + zoom, -turn, best[2]], [turn, 1 + zoom, best[3]], [0.0, 0.0, 1.0]])

    def _misfit(self, errors: NDArray[Any]) -> NDArray[Any]:
        return np.asarray(np.sqrt(np.abs(np.einsum("ni,nij,nj->n", errors, self._trust, errors))))


def travel(move: Pose, width: int, height: int) -> float:
    """How far a move carries the corner that it carries farthest."""
    corners = np.array([(0, 0), (width, 0), (0, height), (width, height)], np.float32)
    return float(np.linalg.norm(_moved(corners, move) - corners, axis=1).max())


def follow(half: Picture, move: Pose, onto: Picture) -> Picture:
    """An earlier half-sized picture as the camera would see it now. What it never saw comes from `onto`."""
    if np.allclose(move, np.eye(3)):
        return half
    halved = move[:2] * (1.0, 1.0, 0.5)
    return cv2.warpAffine(half, halved, onto.shape[1::-1], onto.copy(), borderMode=cv2.BORDER_TRANSPARENT)


def _moved(points: NDArray[Any], move: Pose) -> NDArray[Any]:
    return np.asarray(points @ move[:2, :2].T + move[:2, 2], np.float32)


def _without_lighting(grey: Picture) -> Picture:
    return cv2.addWeighted(grey, 1.0, cv2.blur(grey, (15, 15)), -1.0, 128)
