"""A transformer for recordings: each stretch of a window can attend to any other."""

from functools import partial

import torch
from torch import Tensor, nn

from advisor_runtime import Data
from advisor_runtime.nn.design import Design
from advisor_runtime.nn.loop import Schedule
from advisor_runtime.nn.recordings import ScaledWindows

NAME, ABOUT = "transformer", "a transformer over time"


class Transformer(nn.Module):
    """Patches with learned positions, two layers of attention, then the mean and the peak."""

    def __init__(self, channels: int, stride: int, width: int = 48) -> None:
        super().__init__()
        self.patches = nn.Conv1d(channels, width, 2 * stride + 3, stride, stride + 1)
        self.positions = nn.Parameter(0.1 * torch.randn(64, width))
        layer = nn.TransformerEncoderLayer(
            width, nhead=4, dim_feedforward=2 * width, dropout=0, batch_first=True, norm_first=True
        )
        self.encoder = nn.TransformerEncoder(layer, 2, nn.LayerNorm(width), False)

    def forward(self, x: Tensor) -> Tensor:
        steps = nn.functional.gelu(self.patches(x)).transpose(1, 2)
        states = self.encoder(steps + self.positions[: steps.shape[1]])
        return torch.cat([states.mean(dim=1), states.amax(dim=1)], dim=1)


def jitter(x: Tensor) -> Tensor:
    """Change the gain a little, and add noise. The last channel marks the real readings."""
    readings, present = x[:, :-1], x[:, -1:]
    gain = 1 + 0.1 * torch.randn(len(x), 1, 1, device=x.device)
    return torch.cat([present * (gain * readings + 0.05 * torch.randn_like(readings)), present], 1)


def design(data: Data) -> Design:
    """A first, strided layer cuts a window to about 32 patches. Its summaries join at the head."""
    read = ScaledWindows.fit(data)
    schedule = Schedule(4e6 / max(read.length, 128), (4, 40), batch=32, rate=3e-3, decay=0.05)
    body = partial(Transformer, read.channels, stride=max(1, read.length // 32))
    return Design(read.columns, read, body=body, schedule=schedule, augment=jitter)
