"""Summing up a window of readings in a few numbers. Add your own in `summaries`."""

import warnings

import numpy as np
import polars as pl

from advisor_runtime.utils.arrays import Floats

BANDS = {"slowest": 1 / 32, "slow": 1 / 16, "middling": 1 / 8, "fast": 1 / 4}  # cycles a reading
PARTS = 6  # a window's shape is the mean of each of this many stretches


def summaries(name: str, x: Floats, times: Floats | None) -> dict[str, pl.Series]:
    """For each window (a row of `x`, with NaN for no reading): level, spread, shape and rhythm."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # an empty window
        mean, spread = np.nanmean(x, axis=1), np.nanstd(x, axis=1)
        centred = x - mean[:, None]
        when = np.where(np.isnan(x), np.nan, np.arange(x.shape[1]) if times is None else times)
        when -= np.nanmean(when, axis=1, keepdims=True)
        found = {
            "mean": mean,
            "spread": spread,
            "lowest": np.nanmin(x, axis=1),
            "highest": np.nanmax(x, axis=1),
            "skew": np.nanmean(centred**3, axis=1) / spread**3,
            "trend": np.nansum(centred * when, axis=1) / np.nansum(when**2, axis=1),
            "roughness": np.nanmean(np.abs(np.diff(x, axis=1)), axis=1) / spread,
        }
        for at, part in enumerate(np.array_split(centred, min(PARTS, x.shape[1]), axis=1)):
            found[f"shape {at + 1}"] = np.nanmean(part, axis=1)
        found |= _rhythm(np.nan_to_num(centred) if times is None else _even(centred, when))
    return {f"{name} ({label})": pl.Series(values) for label, values in found.items()}


def _even(x: Floats, when: Floats) -> Floats:
    """Readings at even steps in time, where they were not taken so."""
    even, gaps = np.nan_to_num(x), np.diff(when, axis=1)
    for at in np.flatnonzero(np.nanmax(gaps, axis=1) > 1.5 * np.nanmin(gaps, axis=1)):
        known = ~np.isnan(x[at])
        steps = np.linspace(when[at, known][0], when[at, known][-1], known.sum())
        even[at, known] = np.interp(steps, when[at, known], x[at, known])
    return even


def _rhythm(x: Floats) -> dict[str, Floats]:
    power = np.abs(np.fft.rfft(x, 2 * x.shape[1], axis=1)) ** 2
    cycles = np.fft.rfftfreq(2 * x.shape[1])
    below = np.cumsum(power, axis=1) / power.sum(axis=1, keepdims=True)
    shares = np.diff(below[:, np.searchsorted(cycles, [*BANDS.values()])], axis=1, prepend=0)
    found = {f"{band} waves": share for band, share in zip(BANDS, shares.T, strict=True)}
    return found | {"main frequency": cycles[power.argmax(axis=1)]}
