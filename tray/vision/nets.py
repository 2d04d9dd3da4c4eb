"""Loading the nets that ship in the package."""

from importlib.resources import as_file, files
from pathlib import Path

import cv2

from tray.vision.reading import Picture


class Net:
    """One ONNX net, from `folder` if one is given. Not thread-safe."""

    def __init__(self, name: str, folder: Path | None = None) -> None:
        with as_file((folder or files("tray.models")) / f"{name}.onnx") as path:
            self._net = cv2.dnn.readNetFromONNX(str(path))

    def run(self, batch: Picture) -> Picture:
        self._net.setInput(batch)
        return self._net.forward()
