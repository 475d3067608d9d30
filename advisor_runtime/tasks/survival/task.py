"""Survival: how long until an event, learned from cases of which some are still open."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.model_selection.selection import CHOSEN
from advisor_runtime.reporting.result import Result
from advisor_runtime.tasks.structured.ordering import summarise
from advisor_runtime.tasks.structured.protocol import evaluate
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError

from . import models, report
from .metrics import CONCORDANCE, pairs
from .outcomes import Outcomes, Settings, as_known_then, read_cases

__all__ = ["CHECKS", "Settings", "predict", "sample", "train"]

CHECKS = ["split-disjoint", "beats-baseline", "calibration", "enough-rows", "subgroup-gaps"]


@dataclass(frozen=True)
class Predictor:
    """The shipped curves, and the time at which they are read."""

    curves: models.Curves
    horizon: float


def train(data: Data, settings: Settings) -> Result:
    """Climb from Kaplan-Meier through Cox to boosted trees, then test the order and the chances."""
    cases, notes = read_cases(data, settings)
    y, target = Outcomes.of(cases.table, settings), settings.target[0]
    if (settings.horizon or 0) > y.times[-1]:
        raise InputError(
            f"`horizon` is {settings.horizon:g}, but the longest {target} is {y.times[-1]:g}, and "
            f"nothing is known beyond that. Give a shorter horizon, in the unit of {target}."
        )
    fit = partial(models.fit, settings=settings)
    evidence = evaluate(cases, settings, fit, y.event, partial(as_known_then, settings=settings))
    tested = Outcomes.of(evidence.tested.table, settings)
    typical = min(float(f"{np.median(tested.time):.3g}"), report.followed(evidence))
    horizon = settings.horizon or typical
    chances = report.at_horizon(evidence, settings, horizon)

    def judge(rows: pl.DataFrame, risk: Floats) -> Floats:
        return pairs(Outcomes.of(rows, settings), risk)

    right = evidence.score(CONCORDANCE, judge).value
    own = Result(
        model=Predictor(evidence.final.model(CHOSEN), horizon),
        verdict=[
            f"Given two cases, it picks the one whose event comes first {right:.0%} of the time.",
            chances.says,
            *notes,
            *_hindsight(cases, settings),
        ],
        metrics=chances.metrics,
        headline=CONCORDANCE.name,
        baselines=chances.baselines,
        sections=[chances.section, *report.hazard_ratios(evidence)],
        checks=[chances.check, report.enough_rows(evidence, settings)],
        facts={
            "rows_read": len(data),
            "events": int(y.event.sum()),
            "horizon": horizon,
            "longest_duration": float(y.times[-1]),
        },
    )
    return summarise(evidence, settings, {CONCORDANCE: judge}, own)


def _hindsight(cases: Data, settings: Settings) -> list[str]:
    if not (name := settings.split.time):
        return []
    if settings.duration_unit and cases.table[name].dtype == pl.Datetime:
        return [f"Each test's model saw only what had happened by the first tested {name}."]
    return [
        "Each test's model knew how earlier cases ended, even after the test period began. To "
        f"remove that hindsight, give {name} as each case's start date, and set `duration_unit`."
    ]


def predict(predictor: Predictor, table: pl.DataFrame) -> pl.DataFrame:
    """Give each row its expected time to the event, and the chance of it by the horizon."""
    curves = predictor.curves
    scores = curves.predict(table)
    return pl.DataFrame(
        {"prediction": curves.mean_time(scores), "score": curves.chance(scores, predictor.horizon)}
    )


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up cases whose hazard follows the inputs. About a third are still open."""
    table, signal = sample_inputs(settings, 480)
    rng = np.random.default_rng(settings.seed + 1)
    scale = settings.horizon or 100
    ends = scale * rng.exponential(np.exp(-signal))
    last_seen = scale * rng.uniform(0.2, 2.5, len(table))
    happened = settings.event_is[0] if settings.event_is else "1"
    if (column := settings.columns.get(settings.event)) and column.kind == "number":
        happened = happened if happened.isdecimal() else "1"
    event = np.where(ends <= last_seen, happened, "1" if happened in ("0", "no") else "0")
    return table.with_columns(
        pl.Series(settings.target[0], np.minimum(ends, last_seen).round(4)),
        pl.Series(settings.event, event),
    )
