"""A convolutional network for recordings: it finds a pattern wherever in the window it occurs."""

from functools import partial

import torch
from torch import Tensor, nn

from advisor_runtime import Data
from advisor_runtime.nn.design import Design
from advisor_runtime.nn.loop import Schedule
from advisor_runtime.nn.recordings import ScaledWindows

NAME, ABOUT = "cnn", "a convolutional network over time"


class TemporalCNN(nn.Module):
    """Dilated convolutions that reach ever further, then the mean and the peak of each pattern."""

    def __init__(self, channels: int, stride: int, width: int = 48) -> None:
        super().__init__()
        self.patches = nn.Conv1d(channels, width, 2 * stride + 3, stride, stride + 1)
        self.layers = nn.Sequential(nn.GELU())
        for dilation in (1, 2, 4):
            convolution = nn.Conv1d(width, width, 5, 1, 2 * dilation, dilation, bias=False)
            self.layers.extend([convolution, nn.BatchNorm1d(width), nn.ReLU()])

    def forward(self, x: Tensor) -> Tensor:
        found: Tensor = self.layers(self.patches(x))
        return torch.cat([found.mean(dim=2), found.amax(dim=2)], dim=1)


def jitter(x: Tensor) -> Tensor:
    """Change the gain a little, and add noise. The last channel marks the real readings."""
    readings, present = x[:, :-1], x[:, -1:]
    gain = 1 + 0.1 * torch.randn(len(x), 1, 1, device=x.device)
    return torch.cat([present * (gain * readings + 0.05 * torch.randn_like(readings)), present], 1)


def design(data: Data) -> Design:
    """A first, strided layer cuts a window to about 32 patches. Its summaries join at the head."""
    read = ScaledWindows.fit(data)
    schedule = Schedule(4e6 / max(read.length, 128), (4, 40), batch=32, rate=3e-3, decay=0.05)
    body = partial(TemporalCNN, read.channels, stride=max(1, read.length // 32))
    return Design(read.columns, read, body=body, schedule=schedule, augment=jitter)
