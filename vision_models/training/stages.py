"""The recipe for the nets: a few stages, each seeded, each going on from the one before."""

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
from vision_models.training.nets import FaceNet, FinderNet, export
from vision_models.training.shards import load_shard, render_shard


@dataclass(frozen=True)
class Stage:
    net: Literal["finder", "faces"]
    shards: range
    steps: int
    rate: float = 1.0
    softened: float = 0.0  # The share of dice that the face net sees out of focus.


STAGES = (
    Stage("finder", range(32), 20000),
    Stage("finder", range(20, 52), 18000, 0.6),
    Stage("faces", range(52), 16000),
    Stage("faces", range(58), 31000, 0.6, softened=0.25),
)


def run(stage: Stage, seed: int, work: Path) -> None:
    """Leaves the net in `work`, as ONNX and as the weights that a later stage goes on from."""
    for number in stage.shards:
        render_shard(work, number)
    scenes = [scene for number in stage.shards for scene in load_shard(work, number)]
    torch.manual_seed(seed)
    rng, net = np.random.default_rng(seed), FinderNet() if stage.net == "finder" else FaceNet()
    earlier = [number for number in range(seed) if STAGES[number].net == stage.net]
    if earlier:
        net.load_state_dict(torch.load(work / f"stage-{earlier[-1]}.pt"))
    if stage.net == "finder":
        fit(net, partial(finder_losses, net, scenes, rng), stage.steps, stage.rate)
    else:
        lessons = FaceLessons(scenes, Net("finder", work), rng, stage.softened)
        fit(net, partial(lessons.losses, net), stage.steps, stage.rate)
    torch.save(net.state_dict(), work / f"stage-{seed}.pt")
    export(net, 64 if stage.net == "finder" else CROP_PX, work / f"{stage.net}.onnx")
