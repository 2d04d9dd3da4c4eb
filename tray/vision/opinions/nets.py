"""Loading and running the nets that ship in the package."""

from collections.abc import Sequence
from importlib.resources import as_file, files
from pathlib import Path
from typing import Literal

import cv2
import numpy as np

from tray.vision.crops import CLOSEUP_PX, CROP_PX, normalised
from tray.vision.opinions import classes
from tray.vision.reading import Picture

NetName = Literal["finder", "faces", "closeups"]
INPUT_PX: dict[NetName, int] = {"finder": 64, "faces": CROP_PX, "closeups": CLOSEUP_PX}
"""The side of a picture that each net takes. The finder takes any multiple of 8."""

_BATCH = 16  # A larger one is no faster, and OpenCV keeps its memory.


class Net:
    """One ONNX net, from `folder` if one is given. Not thread-safe."""

    def __init__(self, name: NetName, folder: Path | None = None) -> None:
        with as_file((folder or files("tray.models")) / f"{name}.onnx") as path:
            self._net = cv2.dnn.readNetFromONNX(str(path))
        # OpenCV lays out a net's weights on its first run.
        self.run(np.zeros((1, 3, INPUT_PX[name], INPUT_PX[name]), np.float32))

    def run(self, batch: Picture) -> Picture:
        """The net's answers, as they come."""
        self._net.setInput(batch)
        return self._net.forward()

    def run_on_crops(self, crops: Sequence[Picture]) -> Picture:
        """A row of answers for each crop."""
        batches = [normalised(crops[start : start + _BATCH]) for start in range(0, len(crops), _BATCH)]
        return np.concatenate([self.run(batch).reshape(len(batch), -1) for batch in batches])


def chances_in(answers: Picture) -> list[classes.Chances]:
    """For each row of answers, the probability of each class."""
    logits = answers[:, : classes.COUNT]
    odds = np.exp(logits - logits.max(1, keepdims=True))
    return [classes.Chances(row) for row in (odds / odds.sum(1, keepdims=True)).tolist()]
