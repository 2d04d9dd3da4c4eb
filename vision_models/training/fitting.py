"""The training loop that the nets share."""

import logging
from collections import defaultdict
from pathlib import Path
from typing import Any, Protocol

import torch
from torch import Tensor, nn

from vision_models.training.render.arrays import Array

_log = logging.getLogger(__name__)
# It nearly doubles the speed of a CPU that has it, and cripples one that does not.
_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()
_STEPS_A_CHECKPOINT = 500


class Lessons(Protocol):
    """`memory` is all that changes from one batch to the next."""

    memory: Any

    def losses(self, net: nn.Module) -> dict[str, Tensor]:
        """The net's errors on a new batch."""


def forward(net: nn.Module, batch: Array) -> Tensor:
    """The net's answers, computed in the fastest way that this CPU has."""
    with torch.autocast("cpu", enabled=_BFLOAT16):
        answers: Tensor = net(torch.from_numpy(batch).contiguous(memory_format=torch.channels_last))
    return answers.float()


def fit(net: nn.Module, lessons: Lessons, steps: int, checkpoint: Path) -> None:
    """Muon for the inner convolutions, since it needs far fewer steps than Adam, which does the rest.

    A run that is stopped goes on from `checkpoint`, and ends with the same weights.
    """
    net.train().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    inner = [weights for weights in net.parameters() if weights.ndim == 4][1:-1]
    rest = [weights for weights in net.parameters() if all(weights is not other for other in inner)]
    momenta = [torch.zeros_like(weights) for weights in inner]
    adam = torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.0)
    done = 0
    if checkpoint.exists():
        done, weights_state, adam_state, momenta, lessons.memory = torch.load(checkpoint, weights_only=False)
        net.load_state_dict(weights_state)
        adam.load_state_dict(adam_state)
    recent = defaultdict[str, float](float)
    for step in range(done, steps):
        pace = min((step + 1) / 100, 1, (1 - step / steps) / 0.7 + 0.01)
        parts = lessons.losses(net)
        net.zero_grad()
        torch.stack(list(parts.values())).sum().backward()  # type: ignore[no-untyped-call]
        adam.param_groups[0]["lr"] = 3e-3 * pace
        adam.step()
        for weights, momentum in zip(inner, momenta, strict=True):
            _muon_step(weights, momentum, 0.015 * pace)
        for name, loss in parts.items():
            recent[name] += loss.item() / _STEPS_A_CHECKPOINT
        if (step + 1) % _STEPS_A_CHECKPOINT == 0:
            unfinished = checkpoint.with_suffix(".part")
            torch.save((step + 1, net.state_dict(), adam.state_dict(), momenta, lessons.memory), unfinished)
            unfinished.replace(checkpoint)
            losses = ", ".join(f"{name} {loss:.4f}" for name, loss in recent.items())
            _log.info("%s: step %d of %d, %s", checkpoint.stem, step + 1, steps, losses)
            recent.clear()
    net.eval()


@torch.no_grad()
def _muon_step(weights: Tensor, momentum: Tensor, rate: float) -> None:
    assert weights.grad is not None
    momentum.lerp_(weights.grad, 0.07)
    update = weights.grad.lerp(momentum, 0.93).flatten(1)
    update = (update / (update.norm() + 1e-7)).to(torch.bfloat16 if _BFLOAT16 else torch.float32)
    for _ in range(5):  # Newton-Schulz: brings every singular value near 1.
        gram = update @ update.T
        update = 3.4445 * update + (2.0315 * gram @ gram - 4.775 * gram) @ update
    weights.mul_(1 - rate * 0.03).sub_(update.view(weights.shape), alpha=rate)
