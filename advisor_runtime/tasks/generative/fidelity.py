"""Fidelity: where made-up rows differ from real ones, by column, by pair and by group."""

from itertools import combinations
from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Score
from advisor_runtime.reporting.plots import short
from advisor_runtime.reporting.result import Evidence, Grid, Plot, Section
from advisor_runtime.utils.arrays import Ints

from .marginals import Amounts, Levels
from .rows import Rows
from .selection import GeneratorComparison
from .two_sample_test import standing

BINS, PAIR_BINS = 10, 4
PAIRED = 40  # columns whose pairs are compared
SHOWN = 12
MIN_GROUP = 20
Gaps = dict[str, tuple[float, float]]  # for made-up rows, and for real training rows


def marginal_gaps(found: GeneratorComparison[Rows]) -> Evidence:
    """The total variation distance to held-out rows, of each column and each pair of columns."""
    gaps = _gaps(found)
    return Evidence(metrics=_averages(*gaps), sections=[_section(*gaps)])


def _gaps(found: GeneratorComparison[Rows]) -> tuple[Gaps, Gaps]:
    """The share of rows that would have to move to match the held-out ones, alone and in pairs."""
    form, best = found.form, found.best
    tables = [found.outer, best.made[: len(found.real)], found.real]

    def binned(name: str, count: int) -> list[Ints]:
        return [form.drawn[name].bins(table[name], count) for table in tables]

    def apart(bins: list[Ints]) -> tuple[float, float]:
        size = max(b.max() for b in bins) + 1
        held, *rest = (np.bincount(b, minlength=size) / len(b) for b in bins)
        first, second = (float(np.abs(shares - held).sum() / 2) for shares in rest)
        return first, second

    coarse = {name: binned(name, PAIR_BINS) for name in list(form.drawn)[:PAIRED]}
    pairs = {
        f"{short(a, 17)} with {short(b, 17)}": apart(
            [x * (PAIR_BINS + 1) + y for x, y in zip(coarse[a], coarse[b], strict=True)]
        )
        for a, b in combinations(coarse, 2)
    }
    return {name: apart(binned(name, BINS)) for name in form.drawn}, pairs


def _averages(columns: Gaps, pairs: Gaps) -> dict[str, Score]:
    """The mean gaps, beside those that real rows leave by chance."""
    return {
        f"{kind}_gap{end}": Score(float(value))
        for kind, found in {"column": columns, "pair": pairs}.items()
        if found
        for end, value in zip(("", "_by_chance"), np.mean([*found.values()], axis=0), strict=True)
    }


def _section(columns: Gaps, pairs: Gaps) -> Section:
    """The columns and pairs that are least alike."""
    guide = (
        "A gap is the share of rows that would have to change to match the held-out real ones. "
        "Real training rows leave a gap too, by chance, so only a clearly longer bar is a fault."
    )
    plots = [
        _worst(f"The {kind} that are least alike.", found)
        for kind, found in {"columns": columns, "pairs of columns": pairs}.items()
        if found
    ]
    return Section("Where do they differ?", [guide, *plots])


def _worst(caption: str, found: Gaps) -> Plot:
    names = sorted(found, key=lambda name: found[name][1] - found[name][0])[:SHOWN]

    def draw(axes: Any) -> None:
        for side, label in enumerate(["Made-up rows", "Real training rows"]):
            places = np.arange(len(names)) + 0.4 * side - 0.2
            axes.barh(places, [100 * found[name][side] for name in names], 0.4, label=label)
        axes.set_yticks(range(len(names)), [short(name, 40) for name in names])
        axes.set(ylim=(len(names) - 0.5, -0.5), xlabel="Gap to held-out rows, %")
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)

    return Plot(caption, draw, 1.2 + 0.3 * len(names))


def by_subgroup(found: GeneratorComparison[Rows]) -> Evidence:
    """How common each group is, and how easily its real rows are told from made-up ones."""
    form, best = found.form, found.best
    count, settings = len(found.outer), found.settings
    rows = []
    for name in (name for name in settings.subgroups if name in form.drawn):
        real, made = found.outer[name], best.made[name][-found.fresh :]
        labels, own = _groups(form.drawn[name], real)
        theirs = _groups(form.drawn[name], made)[1]
        for at in np.unique(own):
            here, there = own == at, theirs == at
            spotted: object = "too few to say"
            if min(here.sum(), there.sum()) >= MIN_GROUP:
                places = standing(best.looks[:count][here], best.looks[count:][there])
                resampler = Resampler([found.tested_people[here]], settings.seed)
                spotted = resampler.mean(places, "lower")
            rows.append([name, labels[at], f"{here.mean():.1%}", f"{there.mean():.1%}", spotted])
    header = ["Column", "Group", "Of real rows", "Of made-up rows", "Spotted (AUC)"]
    return Evidence(sections=[Section("Subgroups", [Grid(header, rows)] if rows else [])])


def _groups(column: Levels | Amounts, cells: pl.Series) -> tuple[list[str], Ints]:
    if isinstance(column, Amounts):
        return ["lowest third", "middle third", "highest third", "blank"], column.bins(cells, 3)
    return column.values.cast(pl.String).fill_null("blank").to_list(), column.codes(cells)
