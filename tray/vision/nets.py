"""Loading the nets that ship in the package."""

from importlib.resources import as_file, files
from pathlib import Path

import cv2
import numpy as np

from tray.vision.crops import CROP_PX
from tray.vision.reading import Picture


class Net:
    """One ONNX net, from `folder` if one is given. Not thread-safe."""

    def __init__(self, name: str, folder: Path | None = None) -> None:
        with as_file((folder or files("tray.models")) / f"{name}.onnx") as path:
            self._net = cv2.dnn.readNetFromONNX(str(path))
        # OpenCV lays out a net's weights on its first run.
        self.run(np.zeros((1, 3, CROP_PX, CROP_PX), np.float32))

    def run(self, batch: Picture) -> Picture:
        self._net.setInput(batch)
        return self._net.forward()
