"""The recipe for the nets. Every part of it is seeded."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import nn

from tray.vision.opinions.nets import INPUT_PX, Net, NetName
from vision_models.training.crop_lessons import CloseupLessons, FaceLessons
from vision_models.training.finder_lessons import FinderLessons
from vision_models.training.fitting import Lessons, fit
from vision_models.training.nets import CloseupNet, FaceNet, FinderNet, export
from vision_models.training.shards import load_shard
from vision_models.training.subjects import Subjects

SHARDS = range(20)


@dataclass(frozen=True)
class Course:
    """How one net is trained. It is left in `folder`, and learns from the finder that lies in `studies`."""

    name: NetName
    steps: int
    seed: int
    folder: str = "."
    studies: str = "."


TERMS = (
    # A hasty finder comes first, so that the face net, which takes longest, need not wait for the real one.
    (Course("finder", 1_800, seed=4, folder="hasty"), Course("faces", 14_000, seed=2, studies="hasty")),
    (Course("finder", 22_000, seed=1), Course("closeups", 10_000, seed=3)),
)
"""The courses of a term are taken in order. Terms do not depend on each other."""

_NETS: dict[NetName, type[nn.Module]] = {"finder": FinderNet, "faces": FaceNet, "closeups": CloseupNet}


def train(term: tuple[Course, ...], work: Path) -> None:
    """Leaves the nets in `work`, where the scenes must be."""
    scenes = [scene for number in SHARDS for scene in load_shard(work, number)]
    for course in term:
        torch.manual_seed(course.seed)
        net, rng = _NETS[course.name](), np.random.default_rng(course.seed)
        lessons: Lessons
        if course.name == "finder":
            lessons = FinderLessons(scenes, rng)
        else:
            subjects = Subjects(scenes, Net("finder", work / course.studies), rng)
            lessons = (FaceLessons if course.name == "faces" else CloseupLessons)(subjects, rng)
        folder = work / course.folder
        folder.mkdir(exist_ok=True)
        fit(net, lessons, course.steps, folder / f"{course.name}.checkpoint")
        export(net, INPUT_PX[course.name], folder / f"{course.name}.onnx")
