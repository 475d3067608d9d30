"""Classification with a yes or a no: a calibrated chance, and the cheapest action given it."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import polars as pl
from pydantic import Field

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.labels import Labels
from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.metrics.classification import average_precision, roc_auc
from advisor_runtime.metrics.metric import Metric, Score, mean_of
from advisor_runtime.model_selection.selection import Model
from advisor_runtime.reporting.result import Grid, Plot, Result, Section
from advisor_runtime.tasks.supervised import settings as supervised
from advisor_runtime.tasks.supervised.evaluation import Evidence, Task, evaluate, usable_labels
from advisor_runtime.tasks.supervised.importance import written_out
from advisor_runtime.tasks.supervised.models import Method, fit_rungs
from advisor_runtime.tasks.supervised.probabilities import YesNo, calibration, enough_rows
from advisor_runtime.tasks.supervised.summary import CHECKS, summarise
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError, listed

__all__ = ["CHECKS", "Settings", "predict", "sample", "train"]


class Settings(supervised.Settings):
    """Only the ratio of the costs matters, so any unit will do."""

    cost_miss: float = Field(1, gt=0)
    cost_false_alarm: float = Field(1, gt=0)
    when_unsure: Literal["review", "decide"] = "review"
    cost_review: float | None = Field(None, gt=0)

    @property
    def threshold(self) -> float:
        """Above this chance, acting costs less on average than not acting."""
        return self.cost_false_alarm / (self.cost_false_alarm + self.cost_miss)

    @property
    def review_band(self) -> tuple[float, float]:
        """Between these chances, a person's review costs less than the likely mistake."""
        at_worst = self.threshold * self.cost_miss
        cost = at_worst if self.when_unsure == "decide" else self.cost_review or 0.9 * at_worst
        return cost / self.cost_miss, 1 - cost / self.cost_false_alarm


TASK = Task(
    YesNo(),
    [
        Metric(
            "roc_auc",
            "AUC",
            "How often a yes is ranked above a no; 0.5 is a coin toss.",
            "higher",
            roc_auc,
            ranks=True,
        ),
        Metric(
            "average_precision",
            "Average precision",
            "The share of flagged rows that are right, averaged over thresholds.",
            "higher",
            average_precision,
            ranks=True,
        ),
        Metric(
            "brier",
            "Brier score",
            "The squared error of the chances; 0 is perfect.",
            "lower",
            mean_of(lambda y, p: (y - p) ** 2),
        ),
        Metric(
            "log_loss",
            "Log loss",
            "Like the Brier score, but harder on confident mistakes.",
            "lower",
            mean_of(YesNo().loss),
        ),
    ],
    stratify=True,
)
AT_THRESHOLD = [
    Metric(
        "precision",
        "Precision",
        "The share of flagged rows that are right.",
        "higher",
        lambda y, d, w: w @ (y * d) / (w @ d).clip(1e-9),
    ),
    Metric(
        "recall",
        "Recall",
        "The share of yeses that are flagged.",
        "higher",
        lambda y, d, w: w @ (y * d) / (w @ y),
    ),
    Metric(
        "f1",
        "F1",
        "A balance of precision and recall.",
        "higher",
        lambda y, d, w: 2 * w @ (y * d) / (w @ (y + d)),
    ),
    Metric(
        "accuracy",
        "Accuracy",
        "The share of all rows that are right.",
        "higher",
        mean_of(lambda y, d: 1.0 * (y == d)),
    ),
]


@dataclass(frozen=True)
class Predictor:
    """The model, and the rule that turns its chance into an action."""

    model: Model
    classes: list[str]
    threshold: float
    review_band: tuple[float, float]


def train(data: Data, settings: Settings, method: Method = fit_rungs) -> Result:
    """Climb the ladder by log loss. The threshold follows from the costs, not from the data."""
    labels = usable_labels(data, settings)
    _require_two_classes(labels, settings)
    evidence = evaluate(data, labels, replace(TASK, method=method), settings)
    y, chances = evidence.y, evidence.predicted
    flagged = (chances >= settings.threshold).astype(float)
    scores = {m.name: evidence.resampler.score(m, y, flagged) for m in AT_THRESHOLD}
    model = Predictor(
        evidence.final.chosen.model, labels.classes, settings.threshold, settings.review_band
    )

    yes = f"{settings.target[0]} = {labels.classes[1]}"
    caught = (
        f"it catches {scores['recall'].value:.0%} of them, and {scores['precision'].value:.0%} of "
        "the rows it flags are right."
    )
    meaning = (
        f"The positive class is {yes} ({y.mean():.1%} of rows). Flagging chances of "
        f"{settings.threshold:.1%} or more, "
        + (caught if flagged.any() else "it flags nothing; if a miss is costly, raise cost_miss.")
    )
    plot, calibrated = calibration(evidence, settings, y, chances)
    sections = [
        Section("Can the chances be believed?", [plot]),
        _at_threshold(evidence, settings, scores),
    ]
    if evidence.final.chosen.name == "linear":
        sections.append(written_out(model.model, [yes], "the log-odds"))
    facts = {
        "positive": labels.classes[1],
        "threshold": settings.threshold,
        "events": int(np.nansum(labels.values)),
    }
    checks = [calibrated, enough_rows(evidence, y, chances)]
    ranking = (
        "Given one true yes and one true no, it gives the yes the higher chance "
        f"{evidence.score(TASK.metrics[0]).value:.0%} of the time."
    )
    return summarise(evidence, settings, model, [ranking, meaning], scores, sections, checks, facts)


def _require_two_classes(labels: Labels, settings: Settings) -> None:
    if not labels.is_binary:
        raise InputError(
            f"{settings.target[0]} holds {listed(labels.classes)}, but this project is for a yes "
            "or a no. List the values that count as yes in `positive`, or run `advisor update`."
        )
    for value, name in enumerate(labels.classes):
        if (count := int((labels.values == value).sum())) < 3:
            raise InputError(
                f"{settings.target[0]} is {name} in only {count} row{'s' * (count > 1)}, too few "
                "to both learn and test, so nothing was trained. Collect more of them."
            )


def _at_threshold(evidence: Evidence, settings: Settings, scores: dict[str, Score]) -> Section:
    y, chances = evidence.y == 1, evidence.predicted
    actions = _actions(chances, settings.threshold, settings.review_band)
    names = {"act": "Act", "review": "Send to review", "dont_act": "Don't act"}
    counts = [
        [label, f"{(y & (actions == action)).sum():,}", f"{(~y & (actions == action)).sum():,}"]
        for action, label in names.items()
        if (actions == action).any()
    ]

    def draw(axes: Any) -> None:
        cuts = np.linspace(0, 1, 101)
        missed = np.searchsorted(np.sort(chances[y]), cuts)
        alarms = (~y).sum() - np.searchsorted(np.sort(chances[~y]), cuts)
        axes.plot(cuts, 100 * missed / y.sum(), label="Yeses missed")
        axes.plot(cuts, 100 * alarms / (~y).sum(), label="Noes flagged")
        axes.axvline(settings.threshold, linestyle=":", color="grey")
        axes.set(xlabel="Threshold", ylabel="%")
        axes.legend()

    low, high = settings.review_band
    rule = (
        f"A miss costs {settings.cost_miss:g} and a false alarm {settings.cost_false_alarm:g}, so "
        f"it pays to act from a chance of {settings.threshold:.1%}."
    )
    if high - low > 1e-9:
        rule += f" Chances from {low:.1%} to {high:.1%} are close calls, and go to review."
    return Section(
        "Errors at the threshold",
        [
            rule,
            Grid(["Action", "Truly yes", "Truly no"], counts),
            Plot("Moving the threshold trades one kind of error for the other.", draw, 2.8),
            Grid(
                ["Before any review", "Value (95% interval)", "Meaning"],
                [[m.label, scores[m.name], m.meaning] for m in AT_THRESHOLD],
            ),
        ],
    )


def _actions(chances: Floats, threshold: float, band: tuple[float, float]) -> Any:
    close = (band[0] < chances) & (chances < band[1])
    return np.where(close, "review", np.where(chances >= threshold, "act", "dont_act"))


def predict(predictor: Predictor, table: pl.DataFrame) -> pl.DataFrame:
    """Give each row its class at the threshold, its chance of a yes, and what to do."""
    chances = predictor.model.predict(table)
    return pl.DataFrame(
        {
            "prediction": pl.Series(predictor.classes).gather(
                (chances >= predictor.threshold).astype(int)
            ),
            "score": chances,
            "action": _actions(chances, predictor.threshold, predictor.review_band),
        }
    )


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows in which about a third are a yes, and the inputs give an AUC near 0.87."""
    table, signal = sample_inputs(settings)
    noise = np.random.default_rng(settings.seed + 1).logistic(size=len(table))
    yes = settings.positive[0].rstrip("*") if settings.positive else "yes"
    no = settings.classes[0] if settings.classes else "other" if settings.positive else "no"
    return table.with_columns(
        pl.Series(settings.target[0], np.where(2 * signal + noise > 1, yes, no))
    )
