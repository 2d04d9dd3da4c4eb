"""The second opinion on a numeral, a logo or hard pips: a net of its own, which sees only the top face."""

from collections.abc import Sequence
from dataclasses import replace

from tray.vision.crops import Pose, Pyramid
from tray.vision.opinions import classes
from tray.vision.opinions.nets import Net, chances_in

_TURNS = (1, -1j)  # It has no right way up, and two views seldom share a slip.


def look_closely(net: Net, pyramid: Pyramid, poses: Sequence[Pose]) -> list[classes.Chances]:
    """For each pose, what the straightened face shows."""
    if not poses:
        return []
    views = [pyramid.closeup(replace(pose, edge=pose.edge * turn)) for pose in poses for turn in _TURNS]
    chances = chances_in(net.run_on_crops(views))
    return [classes.mean(chances[start : start + len(_TURNS)]) for start in range(0, len(views), len(_TURNS))]
