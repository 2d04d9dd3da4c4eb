"""Training scenes on disk, in numbered shards. A shard's number is its seed."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vision_models.training.render.arrays import Array
from vision_models.training.scenes import FACE_POINTS, SIDE, SceneMaker
from vision_models.training.typefaces import installed_lettering

_SCENES_A_SHARD = 1000
FINDABLE_SHARE = 0.22
"""A die is to be found if the frame leaves this much of its top."""


@dataclass(frozen=True)
class Scene:
    """A picture and the truth about each die. One that is `upright` is too oblique to be turned."""

    picture: Array
    truths: Array
    upright: bool

    @staticmethod
    def holds(truth: Array) -> bool:
        """Whether enough of a die's top lies in the scene for it to be found."""
        return bool(shares_within(truth[None], np.zeros(2), np.full(2, SIDE))[0] > FINDABLE_SHARE)


def shares_within(truths: Array, corner: Array, far_corner: Array) -> Array:
    """How much of each die's top lies in a window."""
    points = truths["centre"][:, None] + FACE_POINTS @ truths["frame"].swapaxes(1, 2) + 0.5
    shares: Array = ((points > corner) & (points < far_corner)).all(2).mean(1)
    return shares


def render_shard(folder: Path, number: int) -> None:
    """Does nothing if the shard is there already."""
    labels = folder / f"{number:03}.npz"
    if labels.exists():
        return
    maker = SceneMaker(np.random.default_rng(number), installed_lettering())
    pictures, truths, upright = zip(*(maker.make() for _ in range(_SCENES_A_SHARD)), strict=True)
    folder.mkdir(parents=True, exist_ok=True)
    np.save(labels.with_suffix(".npy"), np.stack(pictures))
    np.savez(labels, truths=np.concatenate(truths), counts=[len(each) for each in truths], upright=upright)


def load_shard(folder: Path, number: int) -> list[Scene]:
    """The pictures stay on disk until they are looked at."""
    pictures = np.asarray(np.load(folder / f"{number:03}.npy", mmap_mode="r"))
    with np.load(folder / f"{number:03}.npz") as labels:
        truths = np.split(labels["truths"], np.cumsum(labels["counts"])[:-1])
        return [Scene(*scene) for scene in zip(pictures, truths, labels["upright"], strict=True)]
