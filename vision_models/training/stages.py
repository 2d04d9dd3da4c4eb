"""The recipe for the nets: a few stages, each seeded, each going on from the one before."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

import numpy as np
import torch

from tray.vision.crops import CROP_PX
from tray.vision.nets import Net
from vision_models.training.face_lessons import FaceLessons
from vision_models.training.finder_lessons import finder_losses
from vision_models.training.fitting import fit
from vision_models.training.nets import FaceNet, FinderNet, export, restore
from vision_models.training.shards import load_shard, render_shard


@dataclass(frozen=True)
class Stage:
    net: Literal["finder", "faces"]
    shards: Sequence[int]
    steps: int
    rate: float = 1.0
    softened: float = 0.0  # The share of dice that the face net sees out of focus.


_OF_EACH_THEME = (*range(24, 32), *range(46, 58))
STAGES = (
    Stage("finder", range(32), 20000),
    Stage("finder", range(20, 52), 18000, 0.6),
    Stage("faces", range(52), 16000),
    Stage("finder", _OF_EACH_THEME, 4000, 0.25),
    Stage("faces", _OF_EACH_THEME, 11000, 0.35, softened=0.25),
)


def run(stage: Stage, seed: int, work: Path) -> None:
    """Leaves the net in `work`. If one lies there already, training goes on from it."""
    for number in stage.shards:
        render_shard(work, number)
    scenes = [scene for number in stage.shards for scene in load_shard(work, number)]
    torch.manual_seed(seed)
    rng, net = np.random.default_rng(seed), FinderNet() if stage.net == "finder" else FaceNet()
    if stage.net == "finder":
        losses = partial(finder_losses, net, scenes, rng)
    else:
        losses = partial(FaceLessons(scenes, Net("finder", work), rng, stage.softened).losses, net)
    path = work / f"{stage.net}.onnx"
    if path.exists():
        restore(net, path, losses)
    fit(net, losses, stage.steps, stage.rate)
    export(net, 64 if stage.net == "finder" else CROP_PX, path)
