"""Partial dependence: the shape of the main effect of each leading column."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.importance import importances
from advisor_runtime.model_selection.task import EstimatorTask
from advisor_runtime.reporting.plots import short
from advisor_runtime.reporting.result import Evidence, Plot, Section
from advisor_runtime.utils.arrays import Floats

MAX_COLUMNS, MAX_LEVELS, MAX_LINES = 4, 6, 6
POINTS = 15
ROWS, COSTLY_ROWS = 100, 12  # to average over; the second where rows hold texts or pictures
MIN_ROWS = 10  # of a category
NOTABLE = 0.02  # a column's importance, as a share of the first one's
SLANTED = {"rotation": 22, "ha": "right", "rotation_mode": "anchor"}
AXES = {
    "binary": "Probability",
    "multiclass": "Probability",
    "cox": "Risk (log hazard)",
    "lambdarank": "Score",
}


@dataclass(frozen=True)
class Effect:
    """The mean prediction when every row is given each of some values of a column."""

    values: pl.Series
    means: Floats  # value, output


def main_effects(cv: CrossValidation[EstimatorTask], outcomes: Sequence[str] = ()) -> Evidence:
    """Draw them for the model that ships. `outcomes` names its outputs, if it has several."""
    if not (effects := partial_dependence(cv)):
        return Evidence()
    moved = sum(np.ptp(effect.means, axis=0) for effect in effects)
    lines = np.sort(np.argsort(-np.asarray(moved), kind="stable")[:MAX_LINES])
    names = [short(outcomes[at], 22) if at < len(outcomes) else f"Outcome {at + 1}" for at in lines]
    axis = AXES.get(cv.task.objective.kind, "Prediction")
    rows, columns = (len(effects) + 1) // 2, min(2, len(effects))
    legend = 0.25 * ((len(lines) + 2) // 3) if len(lines) > 1 else 0
    height = 2.3 * rows + legend

    def draw(axes: Any) -> None:
        canvas = axes.figure
        canvas.set_layout_engine("none")  # which would draw every panel twice
        margins = {"left": 0.12, "right": 0.98, "bottom": 0.6 / height, "hspace": 0.6}
        grid = canvas.add_gridspec(rows, columns, top=1 - (0.3 + legend) / height, **margins)
        axes.set_subplotspec(grid[0])
        for at, effect in enumerate(effects):
            panel = canvas.add_subplot(grid[at], sharey=axes) if at else axes
            _panel(panel, effect.values, effect.means[:, lines])
            panel.set_ylabel("" if at % 2 else axis)
        axes.locator_params(axis="y", nbins=4)
        if legend:
            canvas.legend(axes.lines, names, loc="upper center", ncols=3, fontsize=9)

    caption = (
        "The mean prediction when one column is set to each value and the others stay as they are "
        "(partial dependence), over all but its rarest values. It shows what the model has "
        "learned, and not what changing the column would do."
    )
    return Evidence(
        sections=[Section("The shape of the main effects", [Plot(caption, draw, height)])]
    )


def partial_dependence(cv: CrossValidation[EstimatorTask]) -> list[Effect]:
    """For the most important columns of numbers, dates or categories. Nothing is fitted."""
    data, growth = cv.tested, importances(cv)
    plain = [n for n in data.of_kind("number", "date", "category") if not data.columns[n].separator]
    least = NOTABLE * max([0, *growth.values()])
    found = (_grid(data.table[n]) for n, grows in growth.items() if n in plain and grows > least)
    if not (grids := list(islice((grid for grid in found if len(grid) > 1), MAX_COLUMNS))):
        return []
    count = min(len(data), COSTLY_ROWS if data.of_kind("text", "image", "array") else ROWS)
    picks = np.random.default_rng(0).choice(len(data), count, replace=False)
    rows, weights = data.table[picks].select(data.features), cv.resampler.sampling[picks]
    copies = pl.concat(
        rows[np.tile(np.arange(count), len(grid))].with_columns(
            grid.gather(np.repeat(np.arange(len(grid)), count))
        )
        for grid in grids
    )
    predicted = cv.task.predict(cv.model, copies).reshape(len(copies) // count, count, -1)
    means = np.average(predicted, axis=1, weights=weights)
    return list(map(Effect, grids, np.split(means, np.cumsum([len(g) for g in grids])[:-1])))


def _grid(cells: pl.Series) -> pl.Series:
    known = cells.drop_nulls()
    if cells.dtype == pl.String:
        counts = known.alias("level").value_counts().filter(pl.col("count") >= MIN_ROWS)
        levels = counts.sort("count", "level", descending=True).head(MAX_LEVELS)["level"]
        return levels.sort().alias(cells.name)
    if known.n_unique() <= 2:
        return known.unique().sort()
    places = np.linspace(0.02, 0.98, POINTS) * len(known)
    return known.sort().gather(places.astype(int)).unique(maintain_order=True)


def _panel(axes: Any, values: pl.Series, means: Floats) -> None:
    if values.dtype == pl.String or len(values) == 2:
        labels = [short(v, 16) for v in values.cast(pl.String).str.strip_suffix(".0")]
        slanted = SLANTED if max(map(len, labels)) * len(labels) > 36 else {}
        axes.plot(range(len(values)), means, "o")
        axes.set_xticks(range(len(values)), labels, **slanted)
        axes.set_xlim(-0.5, len(values) - 0.5)
    else:
        axes.plot(values.to_numpy(), means, ".-")
        if values.dtype.is_temporal():
            ends = values[[0, -1]]
            axes.set_xticks(ends.to_numpy(), ends.dt.to_string("%Y-%m-%d").to_list())
            axes.margins(x=0.15)
        else:
            axes.locator_params(axis="x", nbins=4)
    axes.tick_params(labelsize=8)
    axes.set_title(short(values.name), fontsize=10, y=1)
