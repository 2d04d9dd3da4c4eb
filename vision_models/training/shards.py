"""Training scenes on disk, in numbered shards. A shard's number is its seed."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vision_models.training.render.arrays import Array
from vision_models.training.scenes import SceneMaker, Theme

_SCENES_A_SHARD = 1000
_THEMES = [Theme.ORDINARY] * 32 + [Theme.AWKWARD] * 20 + [Theme.WORN] * 6


@dataclass(frozen=True)
class Scene:
    picture: Array
    truths: Array
    upright: bool


def render_shard(folder: Path, number: int) -> None:
    """Does nothing if the shard is there already."""
    labels = folder / f"{number:03}.npz"
    if labels.exists():
        return
    maker = SceneMaker(np.random.default_rng(number), _THEMES[number])
    pictures, truths, upright = zip(*(maker.make() for _ in range(_SCENES_A_SHARD)), strict=True)
    folder.mkdir(parents=True, exist_ok=True)
    np.save(labels.with_suffix(".npy"), np.stack(pictures))
    np.savez(labels, truths=np.concatenate(truths), counts=[len(each) for each in truths], upright=upright)


def load_shard(folder: Path, number: int) -> list[Scene]:
    pictures = np.asarray(np.load(folder / f"{number:03}.npy", mmap_mode="r"))
    with np.load(folder / f"{number:03}.npz") as labels:
        truths = np.split(labels["truths"], np.cumsum(labels["counts"])[:-1])
        return [Scene(*scene) for scene in zip(pictures, truths, labels["upright"], strict=True)]
