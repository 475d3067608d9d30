"""The protocol: inner folds make each choice, outer folds give the score, all rows the model."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.labels import Labels, read_labels
from advisor_runtime.data_checks.targets import count_parameters
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Metric, Score
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.selection import FittedCandidate, choose
from advisor_runtime.reporting.result import Check, OuterFold
from advisor_runtime.settings import Split
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.errors import InputError
from advisor_runtime.utils.parallel import run_all

from .models import RUNGS, Method, Objective, TrainingSet, fit_rungs
from .settings import Settings

MIN_ROWS = 20
QUICK_FOLDS, QUICK_FROM = 3, 500  # inner folds for a fit that never ships, from this many rows


def fit_once(training: TrainingSet) -> list[FittedCandidate]:
    """Run the method on the target as a whole."""
    return training.method(training)


@dataclass(frozen=True)
class Task:
    """A kind of target: how to learn it and how to score it. The first metric is the headline."""

    objective: Objective
    metrics: list[Metric]
    stratify: bool = False
    method: Method = fit_rungs
    ladder: Method = fit_once


@dataclass(frozen=True)
class Fitted:
    """Every rung fitted on some rows, and the one that their inner folds chose."""

    rungs: list[FittedCandidate]
    chosen: FittedCandidate
    inner_y: Floats


@dataclass(frozen=True)
class Evidence:
    """What the outer folds showed. `y` and the predictions cover the tested rows only."""

    task: Task
    data: Data  # the labelled rows
    unlabelled: int
    final: Fitted
    folds: list[splits.Fold]
    fits: list[Fitted]
    rows: Ints
    y: Floats
    predicted: Floats  # by whichever rung each fold chose, so the choice is tested too
    by_rung: dict[str, Floats]
    resampler: Resampler
    shortcuts: dict[str, Score]  # the headline under setups that would have misled

    def score(self, metric: Metric) -> Score:
        """Score the whole procedure."""
        return self.resampler.score(metric, self.y, self.predicted)

    def rows_against(self, needed_for: Callable[[int], int]) -> Check:
        """Compare the labelled rows with those needed for this many parameters."""
        columns = self.data.of_kind("number", "category", "date")
        if self.data.of_kind("image", "array") or not columns:
            return Check("enough-rows", "skip", "Riley's criteria are for the columns of a table.")
        size = count_parameters(self.data.table, columns)
        needed = needed_for(size)
        text = (
            f"{len(self.data):,} rows for {size:,} parameters; Riley's criteria ask for {needed:,}."
        )
        return Check.of("enough-rows", len(self.data) >= needed, text)

    @property
    def trials(self) -> list[OuterFold]:
        """The outer folds, in the form that the checks take."""
        row = self.data.table[ROW].to_numpy()
        pairs = zip(self.folds, self.fits, strict=True)
        return [OuterFold(row[f.train], row[f.test], fit.chosen.model.predict) for f, fit in pairs]


def usable_labels(data: Data, settings: Settings) -> Labels:
    """Read the target, and refuse one that cannot be learned from."""
    labels, name = read_labels(data.table, settings), " and ".join(settings.target)
    known = labels.values[labels.known]
    if len(known) < MIN_ROWS:
        raise InputError(
            f"{name} has a label in {len(known)} rows, and at least {MIN_ROWS} are needed to "
            "both learn and test. Label more rows."
        )
    if not np.ptp(known, axis=0).any():
        raise InputError(
            f"{name} is the same in every labelled row, so there is nothing to tell apart. "
            "If a blank means no, set blank_means: negative."
        )
    return labels


def fit(
    data: Data, y: Floats, task: Task, settings: Settings, unlabelled: Data, ships: bool = False
) -> Fitted:
    """Fit the ladder on some rows and choose a rung, looking at nothing else."""
    thorough = ships or settings.split.time or len(data) < QUICK_FROM
    count = splits.INNER_FOLDS if thorough else QUICK_FOLDS
    folds = splits.inner_folds(data, settings, y if task.stratify else None, count)
    training = TrainingSet(data, y, folds, task.objective, settings, unlabelled, task.method)
    rungs = task.ladder(training)
    held_out = data.take(np.concatenate([fold.test for fold in folds]))
    units = splits.resampling_units(held_out, settings.split)[0]
    chosen = choose(rungs, partial(task.objective.loss, training.inner_y), units)
    return Fitted(rungs, chosen, training.inner_y)


def evaluate(data: Data, labels: Labels, task: Task, settings: Settings) -> Evidence:
    """Run the protocol on the labelled rows. A row with a blank label is never given one."""
    rest = data.take(~labels.known)
    data, y = data.take(labels.known), labels.values[labels.known]
    folds = splits.outer_folds(data, settings, y if task.stratify else None)
    usable = [splits.apart_from(rest, data.take(fold.test), settings.split) for fold in folds]
    jobs = [
        partial(fit, data.take(fold.train), y[fold.train], task, settings, unlabelled)
        for fold, unlabelled in zip(folds, usable, strict=True)
    ]
    shipped = partial(fit, data, y, task, settings, rest, ships=True)
    final, *fits = run_all([shipped, *jobs], len(data))

    rows = np.concatenate([fold.test for fold in folds])
    tests = [data.table[fold.test] for fold in folds]
    parts = [
        {rung.name: rung.model.predict(test) for rung in fitted.rungs}
        for fitted, test in zip(fits, tests, strict=True)
    ]
    by_rung = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    # Guesses differ a little between folds, and pooled they would rank rows worse than chance.
    by_rung["guess"][:] = by_rung["guess"].mean(axis=0)
    predicted = np.concatenate([p[f.chosen.name] for p, f in zip(parts, fits, strict=True)])
    resampler = splits.resampler(data, folds, settings)
    if not data.fixed_split and np.isnan(
        resampler.score(task.metrics[0], y[rows], predicted).value
    ):
        raise InputError(
            f"The test rows ({splits.describe(settings.split)}) have one outcome in each fold, so "
            "nothing can be scored. Add rows, or change `split` in the spec."
        )
    shortcuts = {} if data.fixed_split else _shortcuts(data, y, task, settings, final.chosen.name)
    return Evidence(
        task,
        data,
        len(rest),
        final,
        folds,
        fits,
        rows,
        y[rows],
        predicted,
        by_rung,
        resampler,
        shortcuts,
    )


def _shortcuts(
    data: Data, y: Floats, task: Task, settings: Settings, rung: str
) -> dict[str, Score]:
    """Measure what the care was worth. These models are never shipped."""
    task, rung = replace(task, method=fit_rungs), rung if rung in RUNGS else settings.models[0]
    held = [name for name in data.left_out if name in settings.left_out]
    held = [n for n in held if n not in settings.exclude and data.columns[n].kind != "text"]
    if data.of_kind("image", "array"):  # trees on the raw rows are no fair stand-in here
        return {}
    jobs = {}
    if telling := [name for name in held if settings.left_out[name] != "identifier"]:
        same = settings.model_copy(update={"models": [rung], "explainable": False})
        jobs["with_left_out"] = partial(_headline, data, telling, y, task, same)
    if held or settings.split.columns:
        careless = {"models": ["trees"], "explainable": False, "split": Split(validation="holdout")}
        extra = [*held, *settings.split.columns]
        jobs["naive"] = partial(
            _headline, data, extra, y, task, settings.model_copy(update=careless)
        )
    return dict(zip(jobs, run_all(list(jobs.values()), len(data), "Comparing"), strict=True))


def _headline(data: Data, extra: list[str], y: Floats, task: Task, settings: Settings) -> Score:
    data = replace(data, features=list(dict.fromkeys([*data.features, *extra])))
    folds = splits.outer_folds(data, settings, y if task.stratify else None)
    nobody = data.take(np.arange(0))
    fits = (fit(data.take(f.train), y[f.train], task, settings, nobody) for f in folds)
    predicted = [
        fitted.chosen.model.predict(data.table[fold.test])
        for fitted, fold in zip(fits, folds, strict=True)
    ]
    rows = np.concatenate([fold.test for fold in folds])
    return splits.resampler(data, folds, settings).score(
        task.metrics[0], y[rows], np.concatenate(predicted)
    )
