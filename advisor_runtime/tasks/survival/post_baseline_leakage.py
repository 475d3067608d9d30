"""Post-baseline leakage: inputs that were recorded while a case ran."""

from dataclasses import replace

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.findings import REASONS, Finding, is_restored
from advisor_runtime.data.survey import SAMPLE_ROWS, Hashes, Survey
from advisor_runtime.data_checks.examine import examine
from advisor_runtime.data_checks.leakage.search import CONSEQUENCE
from advisor_runtime.data_checks.view import View
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import listed

from .cases import read_outcomes
from .settings import Settings

LEAK = "target_leak"


def without_post_baseline(data: Data, settings: Settings) -> Data:
    """Leave out the inputs that give the event or the duration away, each with its finding."""
    time, status = read_outcomes(data, settings)
    event = status.event
    rows = np.arange(0, len(data), -(-len(data) // SAMPLE_ROWS))
    table = data.table[rows]
    cells = [name for name in data.features if name not in data.of_kind("array")]
    columns = {n: data.columns[n] for n in [*cells, settings.event]}
    missing = {n: table[n].null_count() for n in columns}
    survey = Survey(len(table), columns, missing, table, Hashes([], np.empty((0, 1), np.uint64)))
    as_target = settings.model_copy(update={"target": [settings.event]})
    findings = examine(View(survey, replace(event, values=event.values[rows]), as_target))

    leaks = {name: f.evidence for f in findings if f.id == LEAK for name in f.unsafe}
    known = rows[time.known[rows]]
    for column in data.table[known].select(cells):
        given = column, time.values[known], settings.target[0]
        if evidence := _shares_the_clock(*given) or _needs_lasting(*given):
            leaks[column.name] = evidence
    names = [
        name for name in cells if name in leaks and not is_restored(name, REASONS[LEAK], settings)
    ]
    found = [
        Finding(id=LEAK, columns=[n], evidence=leaks[n], consequence=CONSEQUENCE, unsafe=[n])
        for n in names
    ]
    return replace(
        data,
        features=[name for name in data.features if name not in names],
        left_out=data.left_out | dict.fromkeys(names, REASONS[LEAK]),
        findings=[*data.findings, *found],
    )


def leakage_notes(data: Data, settings: Settings) -> list[str]:
    """Tell of the leaks that were left out although the spec does not list them."""
    leaks = (name for name, why in data.left_out.items() if why == REASONS[LEAK])
    if not (names := [name for name in leaks if name not in settings.left_out]):
        return []
    return [
        f"Left out for giving the outcome away: {listed(names)}. `known_in_time` overrules. If "
        "other inputs were recorded after a case began, the score is still too high: put them in "
        "`exclude`."
    ]


def _shares_the_clock(column: pl.Series, time: Floats, target: str) -> str:
    """The time to another event stops with the duration, wherever that event never came."""
    if not column.dtype.is_numeric():
        return ""
    values = column.to_numpy()
    same, at_random = values == time, values == np.random.default_rng(0).permutation(time)
    if same.mean() - at_random.mean() < 0.2:
        return ""
    # A contract's term often equals the duration too, but has far fewer values.
    varied = len(np.unique(time[same])) >= max(20, len(np.unique(time)) / 5)
    return f"{column.name} equals {target} in {same.mean():.0%} of rows." if varied else ""


def _needs_lasting(column: pl.Series, time: Floats, target: str) -> str:
    """What is measured at a later visit is blank for every case that ended before it."""
    blank = column.is_null().to_numpy()
    if blank.all() or not blank.any():
        return ""
    shorter = int((time < (first := time[~blank].min())).sum())
    unlikely = float(blank.mean()) ** shorter < 1e-6
    evidence = f"{column.name} is blank in all {shorter:,} rows with {target} under {first:g}."
    return evidence if unlikely else ""
