"""The three nets, made only of layers that OpenCV 4.6 computes correctly."""

from pathlib import Path

import torch
from torch import Tensor, nn

from tray.vision.opinions import classes, faces


def _conv(inputs: int, outputs: int, stride: int = 1, kernel: int = 3, padding: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.conv = _conv(channels, channels)

    def forward(self, x: Tensor) -> Tensor:
        summed: Tensor = x + self.conv(x)
        return summed


class FinderNet(nn.Sequential):
    """For each cell of 4 pixels: the logit of a die's centre, the way to it, and the die's size."""

    def __init__(self) -> None:
        super().__init__(
            _conv(3, 16, 2),
            _conv(16, 32, 2),
            _conv(32, 32, 2),
            _Residual(32),
            _Residual(32),
            _Residual(32),
            nn.ConvTranspose2d(32, 4, 2, 2),
        )


class FaceNet(nn.Sequential):
    """For a crop: the classes, whether the die is cocked, and its pose."""

    def __init__(self) -> None:
        super().__init__(
            _conv(3, 24, 2, kernel=4),
            _conv(24, 40, 2),
            _Residual(40),
            _conv(40, 64, 2),
            _Residual(64),
            _Residual(64),
            _conv(64, 64, padding=0),
            _conv(64, 96, padding=0),
            nn.Conv2d(96, faces.POSE.stop, 1),
        )


class CloseupNet(nn.Sequential):
    """For a straightened face: the classes."""

    def __init__(self) -> None:
        super().__init__(
            _conv(3, 24, 2, kernel=4),
            _conv(24, 40, 2),
            _Residual(40),
            _conv(40, 56, 2),
            _Residual(56),
            _conv(56, 56, padding=0),
            _conv(56, 80, padding=0),
            nn.Conv2d(80, classes.COUNT, 1),
        )


def export(net: nn.Module, side: int, path: Path) -> None:
    """As ONNX, for any size of batch."""
    torch.onnx.export(
        net.eval().to(memory_format=torch.contiguous_format),  # type: ignore[call-overload]
        (torch.zeros(1, 3, side, side),),
        path,
        opset_version=13,
        dynamo=False,
        input_names=["pixels"],
        output_names=["answers"],
        dynamic_axes={"pixels": {0: "batch", 2: "height", 3: "width"}},
    )
