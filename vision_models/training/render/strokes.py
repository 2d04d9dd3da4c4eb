"""Digits as an engraver cuts them: lines of even width, drawn by code."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision_models.training.render.arrays import Array, Rng

_HEIGHT_PX, _WIDTH = 56, 0.6


def _arc(x: float, y: float, across: float, down: float, start: float, end: float) -> list[complex]:
    """Part of an ellipse, in degrees clockwise from the right. A digit is 1 high, with its top at 0."""
    angles = np.radians(np.linspace(start, end, 14))
    points: list[complex] = (x + across * np.cos(angles) + 1j * (y + down * np.sin(angles))).tolist()
    return points


@dataclass(frozen=True)
class Strokes:
    """One engraver's hand. Lengths are in heights of a digit, and `curl` is in degrees."""

    weight: float = 0.13
    waist: float = 0.45
    curl: float = 20.0
    flag: float = 0.0
    foot: bool = False
    flat_three: bool = False
    open_four: bool = False
    straight_six: bool = False

    def __call__(self, digits: str) -> Array:
        """Eight-bit ink."""
        ink = np.zeros((_HEIGHT_PX * 2, _HEIGHT_PX * (len(digits) + 1)), np.uint8)
        width = max(2, round(self.weight * _HEIGHT_PX))
        for place, digit in enumerate(digits):
            for line in self._lines(digit):
                points = (np.array(line) + place * (0.7 + self.weight) + 0.3 + 0.3j) * _HEIGHT_PX
                corners = np.stack([points.real, points.imag], 1).round().astype(np.int32)
                cv2.polylines(ink, [corners], False, 255, width, cv2.LINE_AA)
        return ink

    def _lines(self, digit: str) -> list[list[complex]]:
        waist, curl, middle = self.waist, self.curl, _WIDTH / 2
        bowl = (middle, (1 + waist) / 2, middle, (1 - waist) / 2)
        head = (middle, waist / 2, middle * 0.9, waist / 2)
        belly = (middle, 0.69, middle, 0.31)
        stem = [0.42 + 0j, 0.03 + 0.55j] if self.straight_six else _arc(0.36, 0.6, 0.36, 0.6, 270 + curl, 170)
        six = [stem, _arc(*belly, 0, 360)]
        three_top = (
            [0.03 + 0j, 0.56 + 0j, 0.25 + waist * 1j] if self.flat_three else _arc(*head, 215 - curl, 450)
        )
        return {
            "0": [_arc(middle, 0.5, middle, 0.5, 0, 360)],
            "1": [[middle - self.flag * (1 - 0.8j), middle, middle + 1j]]
            + [[0.08 + 1j, 0.52 + 1j]] * self.foot,
            "2": [[*_arc(middle, 0.27, 0.28, 0.27, 215 - curl, 400), 1j, _WIDTH + 1j]],
            "3": [three_top, _arc(*bowl, 260, 500 + curl)],
            "4": [
                [(0.15 if self.open_four else 0.47) + 0j, 0.72j, 0.66 + 0.72j],
                [0.47 + 0.3j * self.open_four, 0.47 + 1j],
            ],
            "5": [[0.55 + 0j, 0.1 + 0j, *_arc(*belly, 220, 495 + curl)]],
            "6": six,
            "7": [[0j, _WIDTH + 0j, 0.2 + 1j]],
            "8": [_arc(*head, 0, 360), _arc(*bowl, 0, 360)],
            "9": [[_WIDTH + 1j - point for point in line] for line in six],
        }[digit]


def random_strokes(rng: Rng) -> Strokes:
    """Many makers cut a 1 as a bare upright."""
    flag = rng.uniform(0.12, 0.3) if rng.random() < 0.5 else 0.0
    foot, flat_three, open_four, straight_six = (rng.random(4) < (0.25, 0.2, 0.15, 0.25)).tolist()
    shape = (rng.uniform(0.08, 0.19), rng.uniform(0.4, 0.5), rng.uniform(0, 40))
    return Strokes(*shape, flag, foot and flag > 0, flat_three, open_four, straight_six)
