"""What survival and ranking add: both score the rows of a table, and the order is what counts."""

from dataclasses import replace
from typing import ClassVar

import numpy as np
import polars as pl
from pydantic import Field

from advisor_runtime import settings as core
from advisor_runtime.data.dataset import Data
from advisor_runtime.metrics.metric import Metric
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.selection import CHOSEN
from advisor_runtime.models.boosting import Size
from advisor_runtime.reporting import plots
from advisor_runtime.reporting.result import Result, Section
from advisor_runtime.utils.errors import InputError

from . import summary
from .protocol import Evidence, Judge

MAX_SHUFFLED = 30  # columns
SHUFFLED_ROWS = 3_000


class Settings(core.Settings):
    """What both approaches are told."""

    guards: ClassVar[frozenset[str]] = frozenset({"target_leak", "repeated_entities", "time_drift"})

    target: core.Names = Field(min_length=1, max_length=1)
    trees: Size = "shallow"
    explainable: bool = False  # only the linear model may ship


def summarise(
    evidence: Evidence, settings: Settings, judges: dict[Metric, Judge], own: Result
) -> Result:
    """Score the order, and find what drives it. The first metric is the headline."""
    headline, judge = next(iter(judges.items()))
    measures = {metric: evidence.score(metric, how) for metric, how in judges.items()}
    tested_on = splits.describe(settings.split)
    if not np.isfinite(measures[headline].value) and not evidence.data.fixed_split:
        raise InputError(
            f"Among the test rows ({tested_on}), no two outcomes can be put in order, so nothing "
            "can be scored. Add rows, or change `split` in the spec."
        )
    own = replace(
        own,
        sections=[*own.sections, _drivers(evidence, headline, judge)],
        facts={"rows_used": len(evidence.data), "rows_tested": len(evidence.tested)} | own.facts,
    )
    why = ", because the model must be readable" * settings.explainable
    words = summary.Wording(tested_on, last_fit=f", refit on all rows{why}")
    return summary.summarise(evidence, measures, own, words, judge)


def _drivers(evidence: Evidence, metric: Metric, judge: Judge) -> Section:
    """Shuffle each column among held-out rows, and see how far the headline falls."""
    names = _likeliest(evidence)
    versions = []
    for fold, fitted in zip(evidence.folds, evidence.fits, strict=True):
        rows = _mixed(evidence.data.take(fold.test), evidence.settings.split)
        rows = rows.head(SHUFFLED_ROWS // len(evidence.folds))
        stacked = pl.concat([rows, *(rows.with_columns(rows[n].shuffle(0)) for n in names)])
        scores = np.split(fitted.chosen.model.predict(stacked), len(names) + 1)
        versions.append([judge(rows, part) for part in scores])
    intact, *shuffled = (metric(terms, terms) for terms in np.concatenate(versions, axis=1))
    falls = np.nan_to_num(intact - np.array(shuffled))
    top = {names[at]: float(falls[at]) for at in np.argsort(-falls)[:15]}
    caption = "What the model leans on, not what causes the outcome. Similar columns share credit."
    plot = plots.bars(caption, top, f"Fall in {metric.label} when the column is shuffled")
    return Section("What drives the scores", [plot])


def _mixed(data: Data, split: core.Split) -> pl.DataFrame:
    """The rows with their groups in a random order, since a file may be sorted by its outcome."""
    units = splits.units(data, split)
    return data.table[np.argsort(np.random.default_rng(0).random(len(data))[units], kind="stable")]


def _likeliest(evidence: Evidence) -> list[str]:
    """The inputs, or on a wide table those whose order is most like that of the scores."""
    names = evidence.data.features
    if len(names) <= MAX_SHUFFLED:
        return names
    scores = pl.Series(evidence.given[CHOSEN][0])
    likeness = evidence.tests[0].select(pl.corr(pl.col(n).rank(), scores).abs() for n in names)
    order = np.argsort(-np.nan_to_num(likeness.to_numpy()[0]))
    return [names[at] for at in order[:MAX_SHUFFLED]]
