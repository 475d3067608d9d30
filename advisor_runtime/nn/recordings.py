"""Reading windows of a recording for a network: standardised channels, and a padding mask."""

import warnings
from dataclasses import dataclass

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.features.windows import READINGS
from advisor_runtime.utils.arrays import Floats


@dataclass(frozen=True)
class ScaledWindows:
    """Windows as example by channel by step. The last channel marks the steps with a reading."""

    mean: Floats
    spread: Floats
    length: int  # the steps in a window

    @classmethod
    def fit(cls, data: Data) -> "ScaledWindows":
        """Learn each channel's scale."""
        x = data.table[READINGS].head(20_000).to_numpy()
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # an empty channel
            mean, spread = (f(x, axis=(0, 2), keepdims=True) for f in (np.nanmean, np.nanstd))
        return cls(mean, np.where(spread > 1e-6, spread, 1), x.shape[2])

    @property
    def columns(self) -> list[str]:
        """The features that it reads."""
        return [READINGS]

    @property
    def channels(self) -> int:
        """Those of the recording, and the mask."""
        return self.mean.size + 1

    def __call__(self, rows: pl.DataFrame) -> Floats:
        x = ((rows[READINGS].to_numpy() - self.mean) / self.spread).clip(-8, 8)
        present = ~np.isnan(x).all(axis=1, keepdims=True)
        return np.concatenate([np.nan_to_num(x), present], axis=1)
