"""What a model has to beat besides a guess: the best single column, and what is done today."""

from dataclasses import replace

import numpy as np

from advisor_runtime.data_checks.view import bins, explained
from advisor_runtime.features.table import ColumnEncoder
from advisor_runtime.metrics.metric import Metric, figure
from advisor_runtime.reporting.result import Check, Evidence
from advisor_runtime.utils.arrays import Floats, Mask

from . import splits
from .comparison import Comparison
from .cross_validation import CrossValidation
from .splits import Fold
from .task import EstimatorTask

SHORTLIST, MAX_ROWS = 3, 20_000
ORDERING = ("roc_auc", "average_precision", "concordance")  # these take any score that ranks
BEATS_TODAY = "beats-today"


def simple_rivals(cv: CrossValidation[EstimatorTask]) -> Evidence:
    """Score both on the model's own test rows, so that the comparisons are paired."""
    single, today = _best_single_column(cv), _existing_score(cv)
    verdict, baselines = today.verdict + single.verdict, today.baselines | single.baselines
    return replace(today, verdict=verdict, baselines=baselines, facts=single.facts)


def _alone(task: EstimatorTask, name: str, fold: Fold) -> tuple[float, Floats]:
    """A smooth curve on one column: its loss on the training rows, and its test predictions."""
    train = fold.train[:: len(fold.train) // MAX_ROWS + 1]
    data, objective, y = (
        task.data.take(train),
        task.objective,
        task.y[train],
    )
    encoder = ColumnEncoder({name: data.columns[name]}, "splines").fit(data.table)
    x, tested = encoder.transform(data.table), encoder.transform(task.data.table[fold.test])
    columns = list(y.T) if y.ndim == 2 and objective.kind == "binary" else [y]
    loss, parts = 0.0, []
    for column in columns:
        if x.shape[1] and objective.can_learn(column):
            fit = objective.fit(objective.linear(1), x, column, data.weights)
            loss += float(objective.loss(column, objective.output(fit, x)).mean())
            parts.append(objective.output(fit, tested))
        else:
            guess, loss = objective.guess(column), loss + np.inf * (not x.shape[1])
            parts.append(np.full((len(fold.test), *np.shape(guess)), guess))
    return loss, np.column_stack(parts) if columns[0] is not y else parts[0]


def _terms(
    cv: CrossValidation[EstimatorTask], metric: Metric, predicted: Floats, among: Mask
) -> Floats:
    folds = zip(*map(cv.by_fold, (cv.y, predicted, among)), strict=True)
    return np.concatenate([metric.terms(y[at], p[at]) for y, p, at in folds if at.any()])


def _best_single_column(cv: CrossValidation[EstimatorTask]) -> Evidence:
    task, metric = cv.task, cv.headline
    names = task.data.of_kind("number", "category")
    if cv.frozen or task.data.fixed_split or not names or len(task.data.features) < 2:
        return Evidence()
    step = len(cv.rows) // 2_000 + 1
    rows, predicted = (
        cv.tested.table[::step],
        cv.predictions()[::step].reshape(len(cv.y[::step]), -1),
    )
    shares = {n: max(explained(bins(rows[n]), p)[0] for p in predicted.T[:5]) for n in names}
    names = sorted(names, key=lambda name: -shares[name])[:SHORTLIST]
    tried = [{name: _alone(task, name, fold) for name in names} for fold in cv.folds]
    best = [min(names, key=lambda name: each[name][0]) for each in tried]
    alone = np.concatenate([each[name][1] for each, name in zip(tried, best, strict=True)])
    terms, name = _terms(cv, metric, alone, np.ones(len(alone), bool)), max(best, key=best.count)
    bound = metric.bound(task)
    score = cv.resampler.score(bound, cv.y, terms)
    lead = Comparison.by_metric(cv.resampler, bound, cv.y, cv.terms(metric), terms, name)
    told = f"{task.data.own_names[name]} alone gives {metric.label} {figure(score.value)}"
    return Evidence(
        verdict=[] if lead.better else [f"{told}, and the model is not clearly better than that."],
        baselines={"best_single_column": {metric.name: score}},
        facts={"best_single_column": task.data.own_names[name]},
    )


def _existing_score(cv: CrossValidation[EstimatorTask]) -> Evidence:
    task, metric = cv.task, cv.headline
    if not (name := task.settings.existing_score) or task.data.fixed_split:
        return Evidence()
    cells = cv.tested.table[name]
    given = cells.is_not_null().to_numpy()
    if given.sum() < 20 or (theirs := _as_predictions(cv, name, given)) is None:
        why = (
            f"{name} has too few values, or none that can be read as a prediction, to be compared."
        )
        return Evidence(verdict=[why], checks=[Check.pending(BEATS_TODAY, why)])
    resampler, bound, y = (
        cv.resampler.subset(np.flatnonzero(given)),
        metric.bound(task),
        cv.y[given],
    )
    terms = _terms(cv, metric, theirs, given)
    lead = Comparison.by_metric(resampler, bound, y, cv.terms(metric, among=given), terms, name)
    score = resampler.score(bound, y, terms)
    among = "" if given.all() else f" on the {given.sum():,} rows that have it"
    sentence = f"Today's {name} gives {metric.label} {figure(score.value)}{among}. "
    sentence += lead.sentence("the model")
    return Evidence(
        verdict=[sentence],
        metrics={"gain_over_existing_score": lead.gain},
        baselines={"existing_score": {metric.name: score}},
        checks=[lead.superiority(BEATS_TODAY)],
    )


def _as_predictions(cv: CrossValidation[EstimatorTask], name: str, given: Mask) -> Floats | None:
    """As it stands, if it is a ranking or an amount. Otherwise each fold learns what it means."""
    cells, metric, task = cv.tested.table[name], cv.headline, cv.task
    if cells.dtype.is_numeric() and cv.predictions().ndim == 1:
        raw = cells.fill_null(0).to_numpy()
        if metric.name in ORDERING:  # a credit score is high for the safe
            return max((raw, -raw), key=lambda scores: metric(cv.y[given], scores[given]))
        if metric.on_decisions and task.probabilities(cv.predictions()[:1]) is None:
            return np.asarray(raw)
    folds = splits.outer_folds(task.data, task.settings, task.strata) if cv.frozen else cv.folds
    whole = np.full((len(task.data), *cv.predictions().shape[1:]), np.nan)
    for fold in folds:
        whole[fold.test] = _alone(task, name, fold)[1]
    return whole[cv.rows] if np.isfinite(whole[cv.rows]).all() else None
