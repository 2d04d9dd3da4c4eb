"""The real videos in ../shared, worsened: fewer frames, tighter crops, turned and mirrored.

A video is decoded once for all of its variants, and a picture is read once for all frame rates.
"""

import functools
import json
import statistics
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from tray.camera.camera import Frame, frame_of
from tray.throws.pipeline import Pipeline
from tray.throws.throw import DetectedThrow
from tray.vision.reader import Reader
from tray.vision.reading import Die, Picture, Reading

CLIPS = [
    "green-felt/dice.mp4",
    "imciechan-odd/test10es.mp4",
    "imciechan-odd/test11ess.mp4",
    "imciechan-odd/test6big.mp4",
    "tirada-red5/tirada_1.mp4",
    "tirada-red5/tirada_2.mp4",
    "tirada-red5/tirada_4.mp4",
]
TURNS: dict[str, Callable[[Picture], Picture]] = {
    "upright": lambda picture: picture,
    "mirrored": lambda picture: cv2.flip(picture, 1),
    "upside down": lambda picture: cv2.flip(picture, 0),
    "on its side": lambda picture: cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE),
}
SIDES = ("left", "top", "right", "bottom")
FPS = 30
# The labels give frames in which the dice surely lie still. They may stop this many frames sooner.
_SOONER = 7


@dataclass(frozen=True)
class Framing:
    """Cropped on `sides` to `margin` dice beyond the outermost dice, or else to `box`, and then turned."""

    sides: tuple[str, ...] = ()
    margin: float = 1.0
    turn: str = "upright"
    box: tuple[int, int, int, int] | None = None


@dataclass(frozen=True)
class Rate:
    """Keeps one frame in `step` from `phase` on or, with a `seed`, one in up to `step` at random."""

    step: float = 1
    phase: int = 0
    seed: int | None = None

    def frames(self, count: int) -> set[int]:
        if self.seed is None:
            return set(np.arange(self.phase, count, self.step).astype(int).tolist())
        steps = np.random.default_rng(self.seed).integers(1, int(self.step) + 1, count)
        return set((np.cumsum(steps) - 1).tolist())


def every_phase(*steps: int) -> list[Rate]:
    return [Rate(step, phase) for step in steps for phase in range(step)]


@dataclass
class Run:
    """One variant of one video. `lines` has each throw's announcements, and their frames in the video."""

    framing: Framing
    rate: Rate
    kept: set[int]
    pipeline: Pipeline
    lines: dict[int, list[tuple[int, DetectedThrow]]] = field(default_factory=dict)


def labels_of(video: Path) -> Any:
    videos = json.loads((video.parent / "throws.json").read_text())["videos"]
    [labels] = [each for each in videos if each["video"] == video.name]
    return labels


def play(video: Path, variants: dict[Framing, list[Rate]]) -> list[Run]:
    """`variants` maps each framing to its rates."""
    labels, reader = labels_of(video), Reader()
    readings: dict[tuple[int, float | None], Reading] = {}

    def read(picture: Picture, die_size: float | None) -> Reading:
        key = id(picture), die_size and round(die_size)
        if key not in readings:
            readings[key] = reader.read(picture, key[1])
        return readings[key]

    dice = functools.cache(lambda: _dice_at_rest(video, labels, reader))
    boxes = {framing: framing.box or _box(framing, dice, *labels["size"]) for framing in variants}
    runs = [
        Run(framing, rate, rate.frames(labels["frames"]), Pipeline(read))
        for framing, rates in variants.items()
        for rate in rates
    ]
    for number, picture in enumerate(_pictures(video)):
        frames: dict[Framing, Frame] = {}
        readings.clear()
        for run in (each for each in runs if number in each.kept):
            if run.framing not in frames:
                left, top, right, bottom = boxes[run.framing]
                cropped = np.ascontiguousarray(picture[top:bottom, left:right])
                frames[run.framing] = frame_of(TURNS[run.framing.turn](cropped), number / FPS)
            if (seen := run.pipeline.watch(frames[run.framing])) and (throw := run.pipeline.follow(seen)):
                run.lines.setdefault(throw.number, []).append((number, throw))
    return runs


def faults(run: Run, throws: list[Any]) -> list[str]:
    """What was lost, invented or surely wrong. A throw must be spoken of while its dice lie there."""
    found, unheard = [], list(throws)
    for lines in run.lines.values():
        frame = lines[0][0]
        truth = next((each for each in unheard if _during(frame, *each["rest_frames"])), None)
        if truth is None:
            found.append(f"invented at frame {frame}")
            continue
        unheard.remove(truth)
        wrong = [
            at for at, throw in lines if throw.sure and sorted(d.face for d in throw.dice) != truth["faces"]
        ]
        found += [f"surely wrong at frame {at}" for at in wrong]
    return found + [f"lost {each['faces']}" for each in unheard]


def _during(frame: int, first: int, last: int) -> bool:
    return first - _SOONER <= frame <= last + _SOONER


def _pictures(video: Path) -> Iterator[Picture]:
    capture = cv2.VideoCapture(str(video))
    try:
        while (picture := capture.read()[1]) is not None:
            yield picture
    finally:
        capture.release()


def _dice_at_rest(video: Path, labels: Any, reader: Reader) -> list[Die]:
    """At both ends of each rest, since a hand-held camera drifts."""
    capture = cv2.VideoCapture(str(video))
    dice: list[Die] = []
    for number in range(labels["throws"][-1]["rest_frames"][1] + 1):
        capture.grab()
        if any(number in each["rest_frames"] for each in labels["throws"]):
            size = dice[0].size if dice else None
            dice += [die for die in reader.read(capture.retrieve()[1], size).dice if die.sure]
    capture.release()
    return dice


def _box(framing: Framing, dice: Callable[[], list[Die]], width: int, height: int) -> tuple[int, ...]:
    whole = (0, 0, width, height)
    if not framing.sides:
        return whole
    # A die that lies askew reaches 0.7 of its edge from its middle.
    reach = statistics.median(die.size for die in dice()) * (0.7 + framing.margin)
    across, down = [die.x for die in dice()], [die.y for die in dice()]
    tight = (min(across) - reach, min(down) - reach, max(across) + reach, max(down) + reach)
    return tuple(
        max(0, int(cut)) if side in framing.sides else edge
        for side, cut, edge in zip(SIDES, tight, whole, strict=True)
    )
