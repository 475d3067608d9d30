"""The learning curve: the headline when the model is given fewer rows to learn from."""

from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.ablation import like_selected
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.selection import BASELINE, Selection
from advisor_runtime.model_selection.splits import Fold
from advisor_runtime.model_selection.task import EstimatorTask, Search
from advisor_runtime.reporting.result import Evidence, Grid, Plot, Section
from advisor_runtime.utils.blame import OwnerError
from advisor_runtime.utils.errors import InputError
from advisor_runtime.utils.parallel import run_all

TITLE = "Would more rows help?"
SHARES = 1 / 8, 1 / 4, 1 / 2
MIN_ROWS = 30
ENOUGH_TESTED = 1_500  # rows; no further fold is refitted


def learning_curve(cv: CrossValidation[EstimatorTask]) -> Evidence:
    """Refit one candidate on nested shares of the training folds, and score the same test rows."""
    task, settings = copy(cv.task), cv.task.settings
    # A label method learns from other rows too, so a share of the labelled ones would mislead.
    if task.data.smoke_test or settings.label_method or set(cv.search.own) <= {BASELINE}:
        return Evidence()
    task.data = replace(task.data, scores_only=True, checkpoints=None)
    task.settings = settings.model_copy(update={"explainable": False})
    candidate = replace(cv.search.library[like_selected(cv)], deployable=True)
    search, name = replace(cv.search, candidates=[candidate]), candidate.name
    count = 1 + np.searchsorted(np.cumsum([len(fold.test) for fold in cv.folds]), ENOUGH_TESTED)
    folds, units = cv.folds[:count], splits.units(task.data, settings.split)
    lots = np.random.default_rng(settings.seed).random(units.max() + 1)[units]
    points = []
    for share in (*SHARES, 1):
        cut = [np.quantile(lots[fold.train], share) for fold in folds]
        parts = [Fold(f.train[lots[f.train] <= c], f.test) for f, c in zip(folds, cut, strict=True)]
        fits = cv.fits[:count] if share == 1 and name in cv.names else _fits(task, search, parts)
        if fits:
            rows = round(np.mean([len(part.train) for part in parts]))
            points.append((rows, CrossValidation(task, search, parts, fits, fits[0])))
    if len(points) < 2:
        return Evidence(sections=[Section(TITLE, ["There are too few rows for a learning curve."])])
    metric, (half, whole) = cv.headline, (part for _, part in points[-2:])
    sizes = [rows for rows, _ in points]
    scores = [part.outlook(metric, name).pooled for _, part in points]
    sides = whole.terms(metric, name), half.terms(metric, name)
    gain = whole.resampler.gain(metric.bound(task), whole.y, *sides)

    def draw(axes: Any) -> None:
        axes.plot(sizes, [score.value for score in scores], "o-")
        ends = [(s.value, s.value) if s.low is None else (s.low, s.high) for s in scores]
        axes.vlines(sizes, *zip(*ends, strict=True))
        axes.set(xscale="log", xlabel="Training rows", ylabel=metric.label)
        axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
        axes.minorticks_off()

    told = (
        f"This refits {candidate.about}, and scores it on the same {len(whole.rows):,} test rows "
        f"each time. From {sizes[-2]:,} to {sizes[-1]:,} training rows, {metric.label} improves by "
        f"{gain}{', so more rows are likely to help' if (gain.low or 0) > 0 else ''}."
    )
    table = [[f"{size:,}", score] for size, score in zip(sizes, scores, strict=True)]
    blocks: list[str | Grid | Plot] = [
        told,
        Plot("The learning curve. Bars are 95% intervals.", draw, 2.8, name="learning-curve"),
        Grid(["Training rows", metric.label], table, "learning-curve", "The points of the curve"),
    ]
    return Evidence(sections=[Section(TITLE, blocks)])


def _fits(task: EstimatorTask, search: Search, folds: list[Fold]) -> list[Selection]:
    """One for each fold, or none if some fold is too small to learn from."""
    if any(len(f.train) < MIN_ROWS or not task.objective.can_learn(task.y[f.train]) for f in folds):
        return []
    jobs = [partial(task.fit, search, fold) for fold in folds]
    try:
        label = f"Learning curve at {len(folds[0].train):,} rows"
        return run_all(jobs, len(task.data), label, task.side_by_side)
    except (InputError, OwnerError):  # such as 25 neighbours among 20 rows; all of them did fit
        return []
