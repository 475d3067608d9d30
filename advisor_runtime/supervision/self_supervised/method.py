"""Embeddings that are learned without labels, and judged by any labels that there are."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np
import polars as pl

from advisor_runtime import settings as core
from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.data.labels import Labels, read_labels
from advisor_runtime.data.made_up import ROWS
from advisor_runtime.data.random_subsets import at_most, sampled
from advisor_runtime.model_selection import splits
from advisor_runtime.reporting.result import Check, OuterFold, Result
from advisor_runtime.supervision.semi_supervised.sample import partly_labelled
from advisor_runtime.tasks.classification.multiclass import OneOf
from advisor_runtime.tasks.regression.continuous import SquaredError
from advisor_runtime.tasks.supervised import settings as supervised
from advisor_runtime.tasks.supervised.evaluation import usable_labels
from advisor_runtime.tasks.supervised.models import Objective, TrainingSet, fit_rungs
from advisor_runtime.tasks.supervised.probabilities import YesNo
from advisor_runtime.tasks.unsupervised.rows import planted, require_rows
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError, listed, notice

from . import evaluation
from .embedding import Exporter, Options, Pretrained, Pretrainer
from .evaluation import Comparison
from .linear_probe import EMBEDDINGS, RAW, Prober

CHECKS = [*evaluation.CHECKS, "beats-raw"]
PROBE_ROWS = 2_000  # labelled rows to judge by; any others join the pretraining
NO_LABELS = "No row has a label. Label a hundred at random, and name that column as `target`."
Tests = list[tuple[Pretrained, Data]]


class Settings(Options, core.Settings):
    """A `target`, which may be mostly blank, only judges the embeddings."""


def around(*modules: Any) -> SimpleNamespace:
    """The modules are under networks/, and end with a family of network and a pretext task."""
    exports = {"Settings": Settings, "predict": predict, "sample": sample, "CHECKS": CHECKS}
    return SimpleNamespace(train=partial(train, modules), **exports)


def train(modules: Sequence[Any], data: Data, settings: Settings) -> Result:
    """Judge the procedure on rows that pretraining never saw, then run it for the export."""
    require_rows(len(data), "learn embeddings from")
    labels, judged, unjudged = _labels(data, settings)
    if labels:
        pretrainer = Pretrainer.sharing(modules, data, judged, settings)
        found, tests, trials = _probe(Prober(pretrainer), data, labels, judged, settings)
    else:
        pretrainer = Pretrainer(modules[-2], modules[-1], settings)
        found, (tests, trials) = None, _hold_out(pretrainer, data, settings)
    if found and found.gains[RAW].low is None:
        found, unjudged = None, "The test rows hold too few outcomes to score. Label more rows."
    final = pretrainer.on(data)
    exporter = final.exporter(settings.seed)
    health = evaluation.examine(tests, final, exporter, data, pretrainer.pretext, settings)
    tested, width = sum(len(rows) for _, rows in tests), health.facts["dimensions"]
    unread = [name for name in data.features if name not in final.design.columns]
    beside = bool(unread) and settings.input in ("image", "text")
    result = Result(
        model=exporter,
        verdict=[
            health.checks[0].evidence,
            f"The tests used {tested:,} {splits.describe(settings.split)}.",
            f"`predict` adds {width} columns, embedding_1 to embedding_{width}.",
            *[f"They do not cover {listed(unread)}."] * beside,
        ],
        metrics=health.metrics,
        headline=None,
        sections=[health.section],
        checks=health.checks,
        facts=health.facts
        | {"tested_on": splits.describe(settings.split), "rows_read": len(data)}
        | {"rows_used": len(final.rows), "rows_tested": tested},
        outer_folds=trials,
    )
    return _with_probes(result, found) if found else _unmeasured(result, unjudged)


def _with_probes(result: Result, found: Comparison) -> Result:
    name, gain = found.metric.name, found.gains[RAW]
    check = Check.of("beats-raw", (gain.low or 0) > 0, found.sentence())
    if (gain.low or 0) <= 0 <= (gain.high or 0):
        check = Check.pending(check.id, f"{check.evidence} More labels may settle it.")
    return replace(
        result,
        verdict=[*map(found.sentence, found.gains), *result.verdict],
        metrics={name: found.scores[EMBEDDINGS], **found.metrics, **result.metrics},
        headline=name,
        baselines={n: {name: score} for n, score in found.scores.items() if n != EMBEDDINGS},
        sections=[found.section(), *result.sections],
        checks=[*result.checks, check],
        facts=result.facts | {"raw": found.about[RAW]},
    )


def _unmeasured(result: Result, why: str) -> Result:
    reason = f"Whether the embeddings are of use is not measured. {why}"
    return replace(
        result,
        verdict=[reason, *result.verdict],
        no_headline_because=reason,
        checks=[*result.checks, Check.pending("beats-raw", reason)],
    )


def _labels(data: Data, settings: Settings) -> tuple[Labels | None, splits.Mask, str]:
    """The labels and the rows to judge by, or else the reason that there are none."""
    judged = np.zeros(len(data), dtype=bool)
    if not any(data.table[name].count() for name in settings.target):
        return None, judged, NO_LABELS
    labels = read_labels(data.table, settings)
    if labels.output in ("ordered", "count") and labels.guessed:  # they may as well be codes
        labels = read_labels(data.table, settings.model_copy(update={"output": "category"}))
    judged[at_most(np.flatnonzero(labels.known), PROBE_ROWS, settings.seed)] = True
    try:
        usable_labels(data, _for_probes(settings))
        splits.outer_folds(data.take(judged), settings)
    except InputError as error:
        return None, judged, str(error)
    return labels, judged, ""


def _for_probes(settings: Settings) -> supervised.Settings:
    return supervised.Settings(
        **{key: getattr(settings, key) for key in core.Settings.model_fields}
    )


def _objective(labels: Labels) -> Objective:
    if labels.values.ndim > 1 or len(labels.classes) == 2:
        return YesNo()
    return OneOf(len(labels.classes)) if labels.classes else SquaredError()


def _probe(
    prober: Prober, data: Data, labels: Labels, judged: splits.Mask, settings: Settings
) -> tuple[Comparison, Tests, list[OuterFold]]:
    """In each fold, pretrain without the test rows or any like them, and fit the probes."""
    rest, labelled, plain = data.take(~judged), data.take(judged), _for_probes(settings)
    y = labels.values[judged].reshape(len(labelled), -1)
    strata = y[:, 0] if labels.classes else None
    folds, tests, trials = splits.outer_folds(labelled, settings, strata), [], []
    for fold in folds:
        learn, test = labelled.take(fold.train), labelled.take(fold.test)
        inner = splits.inner_folds(learn, settings, None if strata is None else strata[fold.train])
        usable = splits.apart_from(rest, test, settings.split)
        for column in y[fold.train].T:
            t = TrainingSet(learn, column, inner, _objective(labels), plain, usable, fit_rungs)
            found = prober(t).pretrained
        tests.append((found, test))
        trials.append(_trial(found, learn, test))
        notice(f"Testing: {len(tests)} of {len(folds)} done")
    return evaluation.compare(prober, labelled, y, folds), tests, trials


def _hold_out(
    pretrainer: Pretrainer, data: Data, settings: Settings
) -> tuple[Tests, list[OuterFold]]:
    split = settings.split.model_copy(update={"validation": "holdout"})
    fold = splits.outer_folds(data, settings.model_copy(update={"split": split}))[0]
    learn = data.take(fold.train)
    test = sampled(data.take(fold.test), evaluation.HELD_OUT, settings.seed)
    found = pretrainer.on(learn)
    return [(found, test)], [_trial(found, learn, test)]


def _trial(found: Pretrained, learn: Data, test: Data) -> OuterFold:
    """Pretraining's rows count as training rows, so that the checks on the split cover them."""

    def embed(table: pl.DataFrame) -> Floats:
        return found.embed(table).astype(float)

    seen = np.union1d(found.rows.table[ROW], learn.table[ROW])
    return OuterFold(seen, test.table[ROW].to_numpy(), embed)


def predict(exporter: Exporter, table: pl.DataFrame) -> pl.DataFrame:
    """Give each row its embedding."""
    return exporter.columns(table)


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows whose columns share a hidden score. A label marks its two extremes."""
    rng = np.random.default_rng(settings.seed + 1)
    hidden = rng.normal(size=ROWS)
    table = planted(settings, lambda _: 0.9 * hidden + rng.normal(0, 0.4, ROWS))
    outcome = pl.Series((np.abs(hidden) > 0.7).astype(int)).cast(pl.String)
    return partly_labelled(table.with_columns(map(outcome.alias, settings.target)), settings, 0.2)
