"""The two nets, made only of layers that OpenCV 4.6 computes correctly."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

_FILTER_NORM = 1.7  # About where training leaves a filter's length, on which Muon's pace depends.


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


@torch.no_grad()
def restore(net: nn.Module, path: Path, exercise: Callable[[], object]) -> None:
    """Undoes `export`, so that training can go on from an ONNX file.

    The export folds each batch norm into its convolution. `exercise` must run the net on a usual batch,
    from which the norms are measured again.
    """
    graph = onnx.load(path).graph
    stored = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    folded = [[stored[name] for name in node.input[1:]] for node in graph.node if "Conv" in node.op_type]
    convolutions = [each for each in net.modules() if isinstance(each, nn.Conv2d | nn.ConvTranspose2d)]
    norms = [each for each in net.modules() if isinstance(each, nn.BatchNorm2d)]
    convolutions[-1].load_state_dict(dict(zip(("weight", "bias"), folded[-1], strict=True)))
    hooks = []
    for convolution, norm, (weight, bias) in zip(convolutions[:-1], norms, folded[:-1], strict=True):
        scale = weight.flatten(1).norm(dim=1) / _FILTER_NORM + 1e-12
        convolution.weight.copy_(weight / scale[:, None, None, None])
        hooks.append(norm.register_forward_pre_hook(partial(_measure, scale, bias)))
    net.eval()
    exercise()
    for hook in hooks:
        hook.remove()


def _measure(scale: Tensor, bias: Tensor, norm: nn.Module, inputs: tuple[Tensor]) -> None:
    """Makes the norm give `scale * x + bias`, by its own statistics or by those of a batch like this."""
    variance, mean = torch.var_mean(inputs[0].float(), (0, 2, 3))
    weight = scale * (variance + 1e-5).sqrt()
    state = {"running_mean": mean, "running_var": variance, "weight": weight, "bias": bias + scale * mean}
    norm.load_state_dict(state, strict=False)
