"""What the face net makes of a place in the picture: which face, and how exactly the die lies."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tray.vision.crops import Pyramid, normalised
from tray.vision.nets import Net
from tray.vision.reading import Picture

# The layout of the net's answer. Classes 1 to 6 are the faces.
CLASSES, COCKED, POSE = slice(0, 8), 8, slice(9, 18)
NO_DIE, OTHER_DIE = 0, 7

_BATCH = 16


@dataclass(frozen=True, slots=True)
class Pose:
    """A top face in the picture. Points and vectors are complex: x + yj, in pixels.

    `edge` is its size and angle, `squash` its foreshortening, and `lean` the sine of the angle between
    its outward direction and the line of sight, in the direction that it leans.
    """

    centre: complex
    edge: complex
    squash: complex = 0j
    lean: complex = 0j

    @property
    def size(self) -> float:
        return abs(self.edge)

    @property
    def degrees(self) -> float:
        return math.degrees(cmath.phase(self.edge))

    def along(self, step: complex) -> complex:
        """A step on the face, in edges, as a step in the picture."""
        turned = self.edge * step
        return turned + self.squash * turned.conjugate()


@dataclass(frozen=True, slots=True)
class Glance:
    """One answer. `chances` has the probability of each class."""

    pose: Pose
    chances: Picture
    cocked: float


def encode_pose(centre: complex, across: complex, down: complex, lean: complex) -> list[float]:
    """A face with the edges `across` and `down` as the net should answer it. The inverse of `_decode`."""
    if (across.conjugate() * down).imag < 0:
        down = -down
    edge = (across - 1j * down) / 2
    squash = (across + 1j * down) / 2 / edge.conjugate()
    # A square looks the same after a quarter turn, so it is four times its angle that can be learnt.
    angle = (edge / abs(edge)) ** 4
    pairs = [part for each in (squash, angle, lean) for part in (each.real, each.imag)]
    return [centre.real, centre.imag, math.log(abs(edge)), *pairs]


def glance(net: Net, pyramid: Pyramid, views: Sequence[tuple[complex, complex, bool]]) -> list[Glance]:
    """One for each view: a crop's centre, its `edge`, and whether it is mirrored."""
    glances = []
    for start in range(0, len(views), _BATCH):
        batch = views[start : start + _BATCH]
        crops = [pyramid.crop(centre, edge, mirrored=mirrored) for centre, edge, mirrored in batch]
        answers = net.run(normalised(crops)).reshape(len(batch), -1)
        odds = np.exp(answers[:, CLASSES] - answers[:, CLASSES].max(1, keepdims=True))
        chances, cocked = odds / odds.sum(1, keepdims=True), (1 + np.tanh(answers[:, COCKED] / 2)) / 2
        glances += [
            Glance(_decode(answers[n, POSE].tolist(), *view), chances[n], float(cocked[n]))
            for n, view in enumerate(batch)
        ]
    return glances


def _decode(answer: list[float], centre: complex, edge: complex, mirrored: bool) -> Pose:
    offset, squash, angle, lean = (complex(*answer[n : n + 2]) for n in (0, 3, 5, 7))
    if mirrored:
        offset, lean = -offset.conjugate(), -lean.conjugate()
        squash, angle = squash.conjugate(), angle.conjugate()
    turn = edge / abs(edge)
    own = cmath.rect(math.exp(max(-1, min(answer[2], 1))), cmath.phase(angle) / 4)
    return Pose(centre + offset * edge, edge * own, squash * turn * turn, lean * turn)
