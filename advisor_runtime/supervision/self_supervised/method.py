"""Self-supervised learning: embeddings that need no labels, and are judged by any there are."""

from dataclasses import replace

import numpy as np
import polars as pl

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.made_up import ROWS
from advisor_runtime.data.random_subsets import sampled
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.project.approach import Approach
from advisor_runtime.reporting.result import Check, Evidence, OuterFold
from advisor_runtime.supervision.semi_supervised.sample import partly_labelled
from advisor_runtime.tasks.unsupervised.rows import planted
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import listed

from . import evaluation
from .embedding import Exporter, Pretrainer, Settings
from .evaluation import HeldOut, Tests
from .linear_probe import EMBEDDINGS, RAW
from .probe_task import ProbeTask

BEATS_RAW = "beats-raw"


def usefulness(cv: CrossValidation[ProbeTask]) -> Evidence:
    """The headline is the probe on the embeddings, which must beat that on the raw inputs."""
    metrics, lead = cv.task.metrics, evaluation.probe_gains(cv, cv.headline)[RAW]
    if lead.gain.low is None:
        return unmeasured("The test rows hold too few outcomes to score. Label more rows.")
    found = evaluation.probe_scores(cv, cv.headline)
    (sentence,) = evaluation.probe_scores(cv, cv.headline, [RAW]).verdict
    check = Check.of(BEATS_RAW, lead.better, sentence)
    if not (lead.better or lead.worse):
        check = Check.pending(check.id, f"{check.evidence} More labels may settle it.")
    others = [name for name in cv.names if name not in (EMBEDDINGS, cv.task.baseline.name)]
    return replace(
        found,
        metrics=cv.scores(metrics, EMBEDDINGS) | found.metrics,
        headline=cv.headline.name,
        baselines={name: cv.scores([cv.headline], name) for name in others},
        checks=[check],
    )


def unmeasured(why: str) -> Evidence:
    """Claim nothing of the embeddings' use."""
    reason = f"Whether the embeddings are of use is not measured. {why}"
    return Evidence(
        verdict=[reason], no_headline_because=reason, checks=[Check.pending(BEATS_RAW, reason)]
    )


def holdout(pretrainer: Pretrainer) -> Tests:
    """With no labels to split, one pretraining and the rows that were held out from it."""
    data, settings = pretrainer.data, pretrainer.settings
    split = settings.split.model_copy(update={"validation": "holdout"})
    fold = splits.outer_folds(data, settings.model_copy(update={"split": split}))[0]
    test = sampled(data.take(fold.test), evaluation.HELD_OUT, settings.seed)
    train = data.take(fold.train)
    return [HeldOut(pretrainer.on(train), train, test)]


def scope(pretrainer: Pretrainer, tests: Tests, health: Evidence) -> Evidence:
    """Whether pretraining learned its task, which rows showed it, and what is exported."""
    data, settings, final = pretrainer.data, pretrainer.settings, pretrainer.final
    tested, tested_on = sum(len(each.test) for each in tests), splits.describe(settings.split)
    width = health.facts["dimensions"]
    verdict = [
        health.checks[0].evidence,
        f"The tests used {tested:,} {tested_on}.",
        f"`predict` adds {width} columns, embedding_1 to embedding_{width}.",
    ]
    unread = [name for name in data.features if name not in final.design.columns]
    if unread and settings.input in ("image", "text"):
        verdict.append(f"They do not cover {listed(unread)}.")
    counts = {"rows_read": len(data), "rows_used": len(final.rows), "rows_tested": tested}
    return Evidence(
        verdict=verdict,
        facts={"tested_on": tested_on, **counts},
        outer_folds=[_outer_fold(each) for each in tests],
    )


def _outer_fold(held: HeldOut) -> OuterFold:
    """Pretraining's rows count as training rows, so that the checks on the split cover them."""

    def embed(table: pl.DataFrame) -> Floats:
        return held.pretrained.embed(table).astype(float)

    seen = np.union1d(held.pretrained.rows.table[ROW], held.train.table[ROW])
    return OuterFold(seen, held.test.table[ROW].to_numpy(), embed)


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows whose columns share a hidden score. A label marks its two extremes."""
    rng = np.random.default_rng(settings.seed + 1)
    hidden = rng.normal(size=ROWS)
    table = planted(settings, lambda _: 0.9 * hidden + rng.normal(0, 0.4, ROWS))
    outcome = pl.Series((np.abs(hidden) > 0.7).astype(int)).cast(pl.String)
    return partly_labelled(table.with_columns(map(outcome.alias, settings.target)), settings, 0.2)


CHECKS = [*evaluation.CHECKS, BEATS_RAW]
APPROACH = Approach("self_supervised", Settings, CHECKS, sample, Exporter.columns)
