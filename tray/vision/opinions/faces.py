"""What the face net makes of a place in the picture: what lies there, and how exactly it lies."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

from tray.vision.crops import Pose, Pyramid
from tray.vision.opinions import classes
from tray.vision.opinions.nets import Net, chances_in

# The layout of the net's answer, after the classes.
COCKED = classes.COUNT
POSE = slice(COCKED + 1, COCKED + 10)

_MOST_LOG_SIZE = 1.0  # The net's size is nonsense for what is no die, and must not overflow.


@dataclass(frozen=True, slots=True)
class Glance:
    """One answer."""

    pose: Pose
    chances: classes.Chances
    cocked: float


def encode_pose(pose: Pose, centre: complex, edge: complex) -> list[float]:
    """What the net should answer for a crop with that centre and edge. The inverse of `_decode`."""
    turn, own = edge / abs(edge), pose.edge / edge
    # A square looks the same after a quarter turn, so it is four times its angle that can be learnt.
    pairs = ((pose.centre - centre) / edge, pose.squash / turn**2, (own / abs(own)) ** 4, pose.lean / turn)
    return [math.log(abs(own)), *(part for each in pairs for part in (each.real, each.imag))]


def glance(net: Net, pyramid: Pyramid, views: Sequence[tuple[complex, complex]]) -> list[Glance]:
    """One for each view: a crop's centre and its `edge`."""
    if not views:
        return []
    answers = net.run_on_crops([pyramid.crop(*view) for view in views])
    return [
        Glance(_decode(answer[POSE], *view), chances, (1 + math.tanh(answer[COCKED] / 2)) / 2)
        for answer, chances, view in zip(answers.tolist(), chances_in(answers), views, strict=True)
    ]


def _decode(answer: list[float], centre: complex, edge: complex) -> Pose:
    offset, squash, angle, lean = (complex(answer[n], answer[n + 1]) for n in (1, 3, 5, 7))
    turn = edge / abs(edge)
    own = cmath.rect(math.exp(max(-_MOST_LOG_SIZE, min(answer[0], _MOST_LOG_SIZE))), cmath.phase(angle) / 4)
    return Pose(centre + offset * edge, edge * own, squash * turn * turn, lean * turn)
