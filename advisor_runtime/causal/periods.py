"""Putting the periods of a panel in order, and finding the one in which treatment starts."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import as_dates, as_keys, as_numbers, as_words
from advisor_runtime.columns.periods import places_of
from advisor_runtime.columns.reader import as_times
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import UnclearError, listed

WORDS = {"baseline": 0, "before": 0, "pre": 0, "after": 1, "post": 1, "follow-up": 1, "followup": 1}


def place_in_time(cells: pl.Series, order: Sequence[str] = ()) -> Floats:
    """Put each cell on a number line; NaN for a blank."""
    if cells.dtype != pl.String and not order:
        return as_times(cells).to_numpy()
    keys = as_keys(cells)
    labels = sorted(keys.drop_nulls().unique())
    stated = {key: at for at, key in enumerate(as_keys(pl.Series(order, dtype=pl.String)))}
    places = stated or places_of(labels) or _by_word(labels)
    if unknown := [label for label in labels if label not in places]:
        raise UnclearError(
            f"The place in time of {listed(unknown)} in {cells.name} is not known. Write dates or "
            "numbers there, or list every period from first to last.",
            "period_order",
        )
    return keys.replace_strict(places, default=None, return_dtype=pl.Float64).to_numpy()


def _by_word(labels: list[str]) -> dict[str, int]:
    known = {label: WORDS[label] for label in labels if label in WORDS}
    return known if len(set(known.values())) == len(labels) else {}


def from_then_on(cells: pl.Series, times: Floats, start: str | None, why: str) -> Floats:
    """Give 1 to the rows at or after the period called `start`, and 0 to those before."""
    named = pl.Series([start], dtype=pl.String)
    same = (as_keys(cells) == as_keys(named)[0]).fill_null(False) if start else None
    known, at = np.unique(times, return_index=True)
    known, at = known[~np.isnan(known)], at[~np.isnan(known)]
    first = known[1] if len(known) == 2 and not start else np.nan
    if same is not None and same.any():
        first = times[same.to_numpy()][0]
    elif start and cells.dtype != pl.String:
        value = as_dates(named) if cells.dtype == pl.Datetime else as_numbers(named)
        first = as_times(value).to_numpy()[0]
    if not known[0] < first <= known[-1]:
        later = cells.gather(at[1:])
        later = later.dt.date() if later.dtype == pl.Datetime else later
        cause = f'"{start}" is not one of the later periods in {cells.name}.' if start else why
        raise UnclearError(cause, "treatment_start", as_words(later).to_list())
    return np.asarray(times >= first, dtype=np.float64)
