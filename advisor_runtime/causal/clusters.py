"""Finding the rows that belong together, and so count as one case in an interval."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.data_checks.view import explained, group_means
from advisor_runtime.model_selection.splits import group_numbers, units
from advisor_runtime.settings import Split, name_key
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import listed

from .anova import Anova
from .settings import Settings

GLANCE = 10_000  # rows
MIN_EXPLAINED = 0.9  # a few rows may have been entered in the wrong arm
MIN_DISCORDANT = 5  # cases that chance would have put in another arm than the rest of their level


def clusters_of(data: Data, split: Split) -> Ints:
    """Number the clusters. Equal rows are separate cases."""
    return units(replace(data, features=[]), split)


def with_clusters(data: Data, settings: Settings, assigned: Floats | None) -> tuple[Settings, str]:
    """Take as `group` the clusters that the data shows, and say so.

    `assigned` is what was handed out to each row: the treatment, or an instrument.
    """
    if "repeated_entities" in settings.overruled:
        return settings, ""
    group, note = settings.split.group, ""
    if not group and (group := _repeated(data, settings)):
        note = (
            f"Rows with the same {listed(group)} seem to belong together, so the interval counts "
            "them as one case. If they are unrelated, set group: none."
        )
    while assigned is not None and (
        wider := _assigned_whole(data, settings, group, assigned, _several_per_arm)
    ):
        group = [wider]
        note = (
            f"Rows with the same {wider} share their {settings.assigned}, so it seems to have been "
            f"given by {wider}, and the interval counts each of those as one case. If {wider} "
            "merely follows from it, set group: none."
        )
    split = settings.split.model_copy(update={"group": group})
    return settings.model_copy(update={"split": split}), note


def started_together(data: Data, settings: Settings, starts: Floats) -> str:
    """The widest column, unless excluded, whose units all start at once. `starts` is each row's."""
    excluded = set(map(name_key, settings.exclude))
    columns = {name: kind for name, kind in data.columns.items() if name_key(name) not in excluded}
    data, group = replace(data, columns=columns), settings.split.group
    while wider := _assigned_whole(data, settings, group, starts, _several_controls):
        group = [wider]
    return "" if group == settings.split.group else group[0]


def _several_controls(kinds: Ints, levels: Ints) -> bool:
    """One treated cluster will do. A dose or a year of starting has one level for the controls."""
    return len(np.unique(levels[kinds == kinds.max()])) > 1


def _repeated(data: Data, settings: Settings) -> list[str]:
    adjusted = [*data.features, *(data.feature_step.inputs if data.feature_step else [])]
    found = (finding.columns for finding in data.findings if finding.id == "repeated_entities")
    return next((names for names in found if names[0] not in [*settings.roles, *adjusted]), [])


def _assigned_whole(
    data: Data,
    settings: Settings,
    group: list[str],
    assigned: Floats,
    several: Callable[[Ints, Ints], bool],
) -> str:
    """The finest column, wider than `group`, whose levels were each assigned as a whole."""
    cases = np.unique(clusters_of(data, Split(group=group)), return_index=True)[1]
    values, found = assigned[cases], []
    kinds, counts = np.unique(values, return_inverse=True, return_counts=True)[1:]
    for name, column in data.columns.items():
        if name in settings.roles or column.kind in ("empty", "vector") or name not in data.table:
            continue
        if _mostly_mixed(data.table[name], assigned):
            continue
        levels = np.unique(group_numbers(data, [name])[cases], return_inverse=True)[1]
        count = int(levels.max()) + 1
        if (len(cases) - count) * (1 - counts.max() / len(cases)) < MIN_DISCORDANT:
            continue
        if several(kinds, levels) and data.table[name].null_count() <= len(data) / 5:
            share, _ = explained(levels, values)
            if share >= MIN_EXPLAINED and Anova.of(values, levels).significant:
                found.append((count, column.kind == "category", name))
    return max(found)[2] if found else ""


def _mostly_mixed(cells: pl.Series, assigned: Floats) -> bool:
    """A quick look at some rows, which rules out nearly every column of a large table."""
    rows = np.random.default_rng(0).choice(len(cells), min(len(cells), GLANCE), replace=False)
    some = pl.DataFrame({"level": cells[rows], "given": assigned[rows]}).drop_nulls()
    levels = some.group_by("level").agg(pl.var("given"), pl.len()).filter(pl.col("len") > 1)
    within = np.average(levels["given"], weights=levels["len"] - 1) if len(levels) else 0
    return bool(within > assigned.var() / 2)


def _several_per_arm(kinds: Ints, levels: Ints) -> bool:
    """A dose or a second name for the arm has one level for an arm, and is no cluster."""
    if kinds.max() > 1:
        return bool(levels.max() > kinds.max() or kinds.max() >= 10)
    treated = group_means(levels, kinds.astype(float)) > 0.5
    return bool(min(treated.sum(), (~treated).sum()) >= 2)
