"""The two nets, made only of layers that OpenCV 4.6 computes correctly."""

from pathlib import Path

import torch
from torch import Tensor, nn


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
            _conv(16, 24, 2),
            _conv(24, 32, 2),
            _Residual(32),
            _Residual(32),
            _Residual(32),
            nn.ConvTranspose2d(32, 4, 2, 2),
        )


class FaceNet(nn.Sequential):
    """For a crop: the 18 numbers that tray.vision.faces lays out."""

    def __init__(self) -> None:
        super().__init__(
            _conv(3, 32, 2, kernel=4),
            _conv(32, 64, 2),
            _Residual(64),
            _conv(64, 64, 2),
            _Residual(64),
            _Residual(64),
            _conv(64, 96, padding=0),
            _conv(96, 128, padding=0),
            nn.Conv2d(128, 18, 1),
        )


def export(net: nn.Module, side: int, path: Path) -> None:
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
