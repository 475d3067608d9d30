"""The flow of rows into the analysis, and Table 1, in which no count points to a person."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import as_keys
from advisor_runtime.data.dataset import Data
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.task import EstimatorTask
from advisor_runtime.reporting.result import Evidence, Grid, Section
from advisor_runtime.tasks.supervised.task import SupervisedTask
from advisor_runtime.tasks.survival.outcomes import CASE
from advisor_runtime.tasks.survival.report import first_rows
from advisor_runtime.tasks.survival.task import SurvivalAnalysis
from advisor_runtime.utils.arrays import Ints, Mask
from advisor_runtime.utils.errors import listed

MIN_CELL = 10  # people
MAX_INPUTS, MAX_LEVELS, MAX_GROUPS = 100, 20, 6
BLANK, WITHHELD = "blank", "withheld"
Row = list[str]


@dataclass(frozen=True)
class Cohort:
    """Whose each row is, and the rows of each column of the table. The first has them all."""

    people: Ints
    groups: dict[str, Mask]

    def is_small(self, rows: Mask) -> bool:
        """Whether some rows are those of only a few people."""
        return 0 < int(np.count_nonzero(np.bincount(self.people[rows]))) < MIN_CELL

    def is_safe(self, rows: Mask) -> bool:
        """Whether they can be counted in every column."""
        return not any(self.is_small(rows & group) for group in self.groups.values())

    def counts(self, rows: Mask) -> Row:
        """How many they are in each column, and what share of it."""
        return [f"{rows[g].sum():,} ({rows[g].mean():.1%})" for g in self.groups.values()]

    @property
    def undivided(self) -> "Cohort":
        """The same rows, with the first column alone."""
        return Cohort(self.people, dict([*self.groups.items()][:1]))


def cohort(cv: CrossValidation[EstimatorTask]) -> Evidence:
    """Who was analysed, and what they were like."""
    task, data = cv.task, cv.task.data
    names = [*data.features, *task.settings.subgroups]
    outcomes = _outcomes(task)
    people = _people(task)
    if isinstance(task, SurvivalAnalysis):
        first = np.unique(first_rows(data.table))
        data, people = data.take(first), people[first]
        outcomes = {name: rows[first] for name, rows in outcomes.items()}
    flow = Grid(["Step", "Count"], _flow(cv, outcomes), name="flow")
    about = (
        f"Numbers show the median (quartiles), and categories the count (share). So that no cell "
        f"points to a person, values are pooled or withheld where fewer than {MIN_CELL} share one."
    )
    if data.weight:
        about += " These are the rows as sampled, without their weights."
    table = table_one(data, names, people, outcomes)
    return Evidence(sections=[Section("The cohort", [flow, f"Table 1. {about}", table])])


def table_one(data: Data, names: list[str], people: Ints, outcomes: dict[str, Mask]) -> Grid:
    """Each number and category, for everyone and for each outcome."""
    everyone = np.ones(len(data), dtype=bool)
    group = Cohort(people, {"All": everyone} | {n: r for n, r in outcomes.items() if r.any()})
    if not group.is_safe(everyone):
        group = group.undivided
    names = [n for n in dict.fromkeys(names) if data.columns[n].kind in ("number", "category")]
    rows = []
    for name in names[:MAX_INPUTS]:
        cells, column = data.table[name], data.columns[name]
        if column.kind == "number" and cells.drop_nulls().n_unique() > 2:
            rows += _quartiles(cells, group)
        else:
            rows += _categories(as_keys(cells, column.cased).alias(name), group)
    header = ["Characteristic", *(f"{n} (n = {r.sum():,})" for n, r in group.groups.items())]
    if more := names[MAX_INPUTS:]:
        rows.append([f"{len(more):,} more inputs", *["not shown"] * len(group.groups)])
    return Grid(header, [[*r, *[WITHHELD] * (len(header) - len(r))] for r in rows], name="table-1")


def _quartiles(cells: pl.Series, cohort: Cohort) -> list[Row]:
    values, blank = cells.to_numpy(), cells.is_null().to_numpy()
    row = [cells.name]
    for rows in (group & ~blank for group in cohort.groups.values()):
        if rows.any() and not cohort.is_small(rows):
            row.append(
                "{} ({} to {})".format(*map(_round, np.quantile(values[rows], [0.5, 0.25, 0.75])))
            )
        else:
            row.append(WITHHELD)
    if not blank.any():
        return [row]
    shown = (c for c in (cohort, cohort.undivided) if c.is_safe(blank) and c.is_safe(~blank))
    few = [f"under {MIN_CELL}"] if cohort.is_small(blank) else []
    return [row, [f"{cells.name}: {BLANK}", *next((c.counts(blank) for c in shown), few)]]


def _round(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def _categories(keys: pl.Series, cohort: Cohort) -> list[Row]:
    """Small cells are pooled, since one that was only hidden would follow from the totals."""
    counts = (
        keys.alias("key").value_counts(name="rows").sort("rows", "key", descending=[True, False])
    )
    levels = {
        BLANK if key is None else key: keys.eq_missing(key).to_numpy()
        for key in counts["key"].head(MAX_LEVELS)
    }
    for shown in (cohort, cohort.undivided):
        alone = [key for key, rows in levels.items() if shown.is_safe(rows)]
        while alone and not shown.is_safe(~np.any([levels[key] for key in alone], axis=0)):
            alone.pop()
        if not alone:
            continue
        table = [[f"{keys.name}: {key}", *shown.counts(levels[key])] for key in alone]
        if (rest := ~np.any([levels[key] for key in alone], axis=0)).any():
            named = [k for k, rows in levels.items() if k not in alone and not shown.is_small(rows)]
            if sum(levels[key].sum() for key in named) < rest.sum():
                named.append("rarer values")
            table.append([f"{keys.name}: {listed(named, word='or')}", *shown.counts(rest)])
        return table
    return [[keys.name]]


def _people(task: EstimatorTask) -> Ints:
    split = task.settings.split
    names = [split.entity] if split.entity else split.group
    return splits.group_numbers(task.data, names) if names else np.arange(len(task.data))


def _outcomes(task: EstimatorTask) -> dict[str, Mask]:
    """The rows of each outcome, if there are a few. A case's rows all have the one it ends in."""
    if isinstance(task, SurvivalAnalysis):
        cases, y = task.data.table[CASE].to_numpy(), task.outcomes
        event, competing = (np.isin(cases, cases[ends > 0]) for ends in (y.event, y.competing))
        return {"Event": event, "Competing event": competing, "Censored": ~event & ~competing}
    if not isinstance(task, SupervisedTask) or not 0 < len(task.classes) <= MAX_GROUPS:
        return {}
    if (labels := task.labels(task.y)).ndim > 1:
        return {}
    return {f"{task.settings.target[0]} = {c}": labels == at for at, c in enumerate(task.classes)}


def _flow(cv: CrossValidation[EstimatorTask], outcomes: dict[str, Mask]) -> list[Row]:
    task, data = cv.task, cv.task.data
    if isinstance(task, SurvivalAnalysis):
        unused, why = task.rows_read - len(data), "no usable follow-up, or a repeat of a case"
    else:
        unused, why = len(task.unlabelled or ()), "no outcome"
    read = len(data) + unused
    steps = {"Rows in the data": data.drawn.of if data.drawn else read}
    if data.drawn:
        steps["Left out: not drawn in the sample"] = data.drawn.of - data.drawn.rows
    fate = "Not scored" if task.settings.label_method else "Left out"  # the method may use them
    steps |= {f"{fate}: {why}": unused, "Rows analysed": len(data)}
    if (people := len(np.unique(_people(task)))) < len(data):
        split = task.settings.split
        steps[f"Distinct values of {split.entity or listed(split.group)}"] = people
    rows = [[step, f"{count:,}"] for step, count in steps.items()]
    if not any(0 < each.sum() < MIN_CELL for each in outcomes.values()):
        rows += [[f"Outcome: {n}", f"{each.sum():,}"] for n, each in outcomes.items() if each.any()]
    blanks = data.table.select(pl.any_horizontal(False, pl.col(data.features).is_null()))
    blank = int(blanks.to_series().sum())
    shown = f"under {MIN_CELL}" if 0 < blank < MIN_CELL else f"{blank:,}"
    rows.append(["Rows with a blank input (all kept)", shown])
    rows.append(["Rows that the scores come from", f"{len(cv.rows):,}"])
    if not cv.frozen and not task.settings.label_method:
        rows.append(["Rows that the final model learned from", f"{len(data):,}"])
    return rows
