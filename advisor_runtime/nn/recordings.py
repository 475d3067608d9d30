"""What the networks for recordings share: reading a window, and varying it."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl
import torch
from torch import Tensor, nn

from advisor_runtime.data.dataset import Data
from advisor_runtime.features.windows import READINGS
from advisor_runtime.utils.arrays import Floats

from .design import Design
from .loop import Schedule

WIDTH = 48
STEPS = 32  # a long window is read in about this many patches
READINGS_SEEN = 4e6  # in one fit


@dataclass(frozen=True)
class Scaled:
    """Windows as example by channel by step. The last channel marks the steps with a reading."""

    mean: Floats
    spread: Floats

    def __call__(self, rows: pl.DataFrame) -> Floats:
        x = ((rows[READINGS].to_numpy() - self.mean) / self.spread).clip(-8, 8)
        present = ~np.isnan(x).all(axis=1, keepdims=True)
        return np.concatenate([np.nan_to_num(x), present], axis=1)


def patches(channels: int, length: int) -> nn.Module:
    """A first layer that shortens a window to about `STEPS`."""
    stride = max(1, length // STEPS)
    return nn.Sequential(nn.Conv1d(channels, WIDTH, 2 * stride + 3, stride, stride + 1), nn.GELU())


def vary(x: Tensor) -> Tensor:
    """Change the gain a little, and add noise."""
    readings, present = x[:, :-1], x[:, -1:]
    gain = 1 + 0.1 * torch.randn(len(x), 1, 1, device=x.device)
    return torch.cat([present * (gain * readings + 0.05 * torch.randn_like(readings)), present], 1)


def design_for(data: Data, body: Callable[[int, int], nn.Module], width: int) -> Design:
    """`body` takes the number of channels and of steps. The summaries join at the head."""
    x = data.table[READINGS].head(20_000).to_numpy()
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # an empty channel
        mean, spread = (f(x, axis=(0, 2), keepdims=True) for f in (np.nanmean, np.nanstd))
    read = Scaled(mean, np.where(spread > 1e-6, spread, 1))
    schedule = Schedule(READINGS_SEEN / max(x.shape[2], 128), (4, 40), batch=32, decay=0.05)
    return Design(
        [READINGS], read, partial(body, x.shape[1] + 1, x.shape[2]), width, schedule, vary
    )
