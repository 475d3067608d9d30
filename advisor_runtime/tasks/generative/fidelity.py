"""Where made-up rows differ from real ones: column by column, pair by pair, group by group."""

from itertools import combinations
from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Score
from advisor_runtime.reporting.plots import short
from advisor_runtime.reporting.result import Grid, Plot, Section
from advisor_runtime.utils.arrays import Ints

from .marginals import OTHER, Amounts, Codes, Levels
from .rows import Rows
from .selection import Contest, Entry
from .shapes import Items
from .two_sample_test import standing

BINS, PAIR_BINS = 10, 4
PAIRED = 40  # columns whose pairs are compared
SHOWN = 12
MIN_GROUP = 20
Gaps = dict[str, tuple[float, float]]  # for made-up rows, and for real training rows


def gaps(contest: Contest, made: pl.DataFrame) -> tuple[Gaps, Gaps]:
    """The share of rows that would have to move to match the held-out ones, alone and in pairs."""
    form: Rows = contest.form
    tables = [contest.outer, made[: len(contest.real)], contest.real]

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


def averages(columns: Gaps, pairs: Gaps) -> dict[str, Score]:
    """The mean gaps, beside those that real rows leave by chance."""
    return {
        f"{kind}_gap{end}": Score(float(value))
        for kind, found in {"column": columns, "pair": pairs}.items()
        if found
        for end, value in zip(("", "_by_chance"), np.mean([*found.values()], axis=0), strict=True)
    }


def section(columns: Gaps, pairs: Gaps) -> Section:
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


def subgroups(contest: Contest, best: Entry) -> list[Section]:
    """How common each group is, and how easily its real rows are told from made-up ones."""
    form: Rows = contest.form
    count, settings = len(contest.outer), contest.lesson.settings
    rows = []
    for name in (name for name in settings.subgroups if name in form.drawn):
        real, made = contest.outer[name], best.made[name][-contest.fresh :]
        labels, own = _groups(form.drawn[name], real)
        theirs = _groups(form.drawn[name], made)[1]
        for at in np.unique(own):
            here, there = own == at, theirs == at
            spotted: object = "too few to say"
            if min(here.sum(), there.sum()) >= MIN_GROUP:
                places = standing(best.looks[:count][here], best.looks[count:][there])
                resampler = Resampler([contest.tested_people[here]], settings.seed)
                spotted = resampler.mean(places, "lower")
            rows.append([name, labels[at], f"{here.mean():.1%}", f"{there.mean():.1%}", spotted])
    header = ["Column", "Group", "Of real rows", "Of made-up rows", "Spotted (AUC)"]
    return [Section("Subgroups", [Grid(header, rows)])] if rows else []


def _groups(column: Levels | Amounts, cells: pl.Series) -> tuple[list[str], Ints]:
    if isinstance(column, Amounts):
        return ["lowest third", "middle third", "highest third", "blank"], column.bins(cells, 3)
    return column.values.cast(pl.String).fill_null("blank").to_list(), column.codes(cells)


def treatment(form: Rows, least: int) -> Section:
    """What was done to each column to keep people hidden."""
    rows = [[name, f"Never learned from, and {how}."] for name, how in form.withheld.items()]
    for shape in form.shapes:
        if isinstance(shape, Items):
            rows.append([shape.name, f"Only its {len(shape.items):,} commonest items come out."])
    for name, column in form.drawn.items():
        if isinstance(column, Levels) and column.hidden:
            words = column.values.dtype == pl.String
            fate = f"written as {OTHER}" if words else "moved to the nearest common one"
            fate = fate if len(column.values) > 1 else "left blank"
            rows.append([name, f"Rare values ({column.hidden:,}) are {fate}."])
        elif isinstance(column, Codes):
            fate = (
                f"Taken for codes: only {len(column.values):,} real values come out, and rarer "
                "ones move to the nearest of those. If it holds amounts, name it in `amounts`."
            )
            rows.append([name, fate])
    guide = (
        f"A category comes out only if at least {least} people share it. Numbers and dates never "
        f"go beyond what {least} people reach, so the made-up rows have no extremes. "
        "`min_people` sets that number. To drop a column from the output, name it in `exclude`."
    )
    table = [Grid(["Column", "What is done"], rows)] if rows else []
    return Section("What is kept hidden", [guide, *table])
