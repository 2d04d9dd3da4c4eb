"""The training loop that both nets share."""

import logging
from collections.abc import Callable

import torch
from torch import Tensor, nn

from vision_models.training.render.arrays import Array

_log = logging.getLogger(__name__)
# It nearly doubles the speed of a CPU that has it, and cripples one that does not.
_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()


def forward(net: nn.Module, batch: Array) -> Tensor:
    with torch.autocast("cpu", enabled=_BFLOAT16):
        answers: Tensor = net(torch.from_numpy(batch).contiguous(memory_format=torch.channels_last))
    return answers.float()


def fit(net: nn.Module, losses: Callable[[], dict[str, Tensor]], steps: int, rate: float = 1.0) -> None:
    """Muon for the inner convolutions, since it needs far fewer steps than Adam, which does the rest."""
    net.train().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    inner = [weights for weights in net.parameters() if weights.ndim == 4][1:-1]
    rest = [weights for weights in net.parameters() if all(weights is not other for other in inner)]
    momenta = [torch.zeros_like(weights) for weights in inner]
    adam = torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.0)
    recent: dict[str, float] = {}
    for step in range(steps):
        pace = rate * min((step + 1) / 100, 1, (1 - step / steps) / 0.7 + 0.01)
        parts = losses()
        net.zero_grad()
        torch.stack(list(parts.values())).sum().backward()  # type: ignore[no-untyped-call]
        adam.param_groups[0]["lr"] = 3e-3 * pace
        adam.step()
        for weights, momentum in zip(inner, momenta, strict=True):
            _muon_step(weights, momentum, 0.015 * pace)
        for name, loss in parts.items():
            recent[name] = recent.get(name, 0) + loss.item() / 500
        if step % 500 == 499:
            _log.info("step %d of %d: %s", step + 1, steps, {name: round(v, 4) for name, v in recent.items()})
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
