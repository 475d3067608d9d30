"""Rows drawn as dots on a plane."""

from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import as_spelled
from advisor_runtime.data.random_subsets import at_most
from advisor_runtime.reporting.plots import GREY, short
from advisor_runtime.reporting.result import Plot
from advisor_runtime.utils.arrays import Floats

MAX_DOTS = 1_500
MARKERS = "o^s"  # the report has six colours, so later kinds also differ in shape
MAX_KINDS = 6 * len(MARKERS)


def kinds_of(cells: pl.Series) -> pl.Series:
    """Read any column as a few kinds. Many numbers or dates become quarters."""
    if cells.dtype == pl.String or cells.n_unique() <= 10:
        return as_spelled(cells)
    quarters = pl.Series(["lowest quarter", "second quarter", "third quarter", "highest quarter"])
    places = (cells.rank("min").cast(pl.Int64) - 1) * 4 // cells.count()
    return quarters.gather(places).alias(cells.name)


def scatter(caption: str, points: Floats, axes_names: list[str], kinds: pl.Series | None) -> Plot:
    """A dot for each of some rows, coloured by its kind."""
    shown = at_most(np.arange(len(points)), MAX_DOTS, 0)
    x = points[shown, 0]
    y = points[shown, 1] if points.shape[1] > 1 else np.random.default_rng(0).random(len(x))
    words = (pl.Series([""] * len(x)) if kinds is None else kinds[shown]).fill_null("(blank)")
    counts = words.alias("kind").value_counts().sort("count", "kind", descending=[True, False])
    named = counts["kind"].head(MAX_KINDS).sort()

    def draw(axes: Any) -> None:
        style = {"linestyle": "", "markersize": 4, "markeredgewidth": 0, "alpha": 0.6}
        rest = ~words.is_in(named.implode()).to_numpy()
        axes.plot(x[rest], y[rest], marker=".", color=GREY, **style)
        dots = []
        for at, name in enumerate(named):
            rows = (words == name).to_numpy()
            dots += axes.plot(x[rows], y[rows], marker=MARKERS[at // 6], **style)
        axes.set(xlabel=axes_names[0], ylabel=axes_names[1] if points.shape[1] > 1 else "")
        if len(named) > 1:
            labels = [short(name, 18) for name in named]
            axes.legend(dots, labels, markerscale=2, loc="upper left", bbox_to_anchor=(1, 1))

    return Plot(caption, draw, 4.2)
