"""Binary classification: a calibrated probability, and the cheapest action given it."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import polars as pl
from pydantic import Field

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.explanation import explainers
from advisor_runtime.metrics.classification import (
    roc_auc,
)
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.selection import Model, Selection
from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.model_selection.task import Metrics
from advisor_runtime.project.approach import Approach
from advisor_runtime.reporting.result import Evidence, Grid, Plot, Section
from advisor_runtime.tasks.supervised.task import CHECKS, SupervisedTask, narrowed
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError, listed

from .objectives import BinaryLogLoss


class Settings(SupervisedSettings):
    """Only the ratio of the costs matters, so any unit will do."""

    cost_miss: float = Field(1, gt=0)
    cost_false_alarm: float = Field(1, gt=0)
    when_unsure: Literal["review", "decide"] = "review"
    cost_review: float | None = Field(None, gt=0)
    # How many rows can be acted on or, under 1, what share. It replaces the costs.
    capacity: float | None = Field(None, gt=0)

    @property
    def threshold(self) -> float:
        """Above this probability, acting costs less on average than not acting."""
        return self.cost_false_alarm / (self.cost_false_alarm + self.cost_miss)

    @property
    def review_band(self) -> tuple[float, float]:
        """Between these probabilities, a person's review costs less than the likely mistake."""
        at_worst = self.threshold * self.cost_miss
        cost = at_worst if self.when_unsure == "decide" else self.cost_review or 0.9 * at_worst
        return cost / self.cost_miss, 1 - cost / self.cost_false_alarm


class BinaryClassification(SupervisedTask):
    """Candidates are tuned and selected by log loss, and calibrated by Platt scaling."""

    settings: Settings
    objective = BinaryLogLoss()
    unit = "the log-odds"

    def __init__(self, data: Data, settings: SupervisedSettings, metrics: Metrics) -> None:
        super().__init__(data, narrowed(settings, Settings), metrics)
        self.strata, name = self.y, settings.target[0]
        self.threshold, self.review_band = self.settings.threshold, self.settings.review_band
        if not self.target.is_binary:
            raise InputError(
                f"{name} holds {listed(self.classes)}, but this project is for a yes or a no. "
                "List the values that count as yes in `positive`, or run `advisor update`."
            )
        for value, label in enumerate(self.classes):
            if (count := int((self.y == value).sum())) < 3:
                raise InputError(
                    f"{name} is {label} in only {count} row{'s' * (count > 1)}, too few to both "
                    "learn and test, so nothing was trained. Collect more of them."
                )

    @property
    def outcomes(self) -> list[str]:
        return [f"{self.settings.target[0]} = {self.classes[1]}"]

    @property
    def capacity(self) -> float | None:
        """As a share. A count is of these rows or, where entities recur, of those at one moment."""
        capacity, split = self.settings.capacity, self.settings.split
        if not capacity or capacity < 1:
            return capacity
        moments = self.data.table[split.time].n_unique() if split.entity and split.time else 1
        return min(1.0, capacity * moments / (len(self.data) + len(self.unlabelled)))

    def settle(self, final: Selection) -> None:
        """The cut comes from how the inner folds' scores are spread, and from no outcome."""
        if share := self.capacity:
            scores = final.chosen.out_of_fold
            scores = np.sort(
                scores[final.training_sets[0].representative] if final.training_sets else scores
            )
            first = scores[min(len(scores) - 1, int(np.ceil((1 - share) * len(scores))))]
            # Rows that tie on the cut are all flagged, so go above them if they do not fit.
            fits = np.mean(scores >= first) <= 1.1 * share
            self.threshold = float(first if fits else np.nextafter(first, 2))
            self.review_band = self.threshold, self.threshold

    def adopt(self, model: object) -> None:
        assert isinstance(model, ThresholdedClassifier)
        self.threshold, self.review_band = model.threshold, model.review_band

    def labels(self, y: Floats) -> Any:
        return y.astype(int)

    def decide(self, predicted: Floats) -> Any:
        return (predicted >= self.threshold).astype(int)

    def probabilities(self, predicted: Floats) -> Floats:
        return np.column_stack([1 - predicted, predicted])

    def classifier(self, model: Model) -> "ThresholdedClassifier":
        """A model with the threshold and the review band that follow from the costs."""
        return ThresholdedClassifier(model, self.classes, self.threshold, self.review_band)


@dataclass(frozen=True)
class ThresholdedClassifier:
    """The model, and the rule that turns its probability into an action."""

    model: Model
    classes: list[str]
    threshold: float
    review_band: tuple[float, float]

    def actions(self, probabilities: Floats) -> Any:
        """What to do at each probability."""
        low, high = self.review_band
        decided = np.where(probabilities >= self.threshold, "act", "dont_act")
        return np.where((low < probabilities) & (probabilities < high), "review", decided)

    def outputs(self, table: pl.DataFrame) -> pl.DataFrame:
        """Give each row its class at the threshold, its probability of a yes, and what to do."""
        scores = self.model.predict(table)
        prediction = pl.Series(self.classes).gather((scores >= self.threshold).astype(int))
        return pl.DataFrame(
            {"prediction": prediction, "score": scores, "action": self.actions(scores)}
        )


def errors_at_threshold(cv: CrossValidation[BinaryClassification]) -> Evidence:
    """What the model's actions would have been on the test rows."""
    task, y, scores = cv.task, cv.y == 1, cv.predictions()
    model = task.classifier(cv.model)
    flagged, actions = scores >= model.threshold, model.actions(scores)
    names = {"act": "Act", "review": "Send to review", "dont_act": "Don't act"}
    weights = cv.resampler.sampling
    counts = [
        [label, *(f"{weights[side & (actions == action)].sum():,.0f}" for side in (y, ~y))]
        for action, label in names.items()
        if (actions == action).any()
    ]
    outcome = "it flags nothing; if a miss is costly, raise cost_miss."
    if flagged.any():
        outcome = (
            f"it catches {cv.mean(flagged, y):.0%} of them, and {cv.mean(y, flagged):.0%} of the "
            "rows it flags are right."
        )
    verdict = [
        "Given one true yes and one true no, it gives the yes the higher probability "
        f"{cv.score(roc_auc).value:.0%} of the time.",
        f"The positive class is {task.outcomes[0]} ({cv.mean(y):.1%} of rows). Flagging "
        f"probabilities of {model.threshold:.1%} or more, {outcome}",
    ]
    if task.capacity and flagged.any():
        lift = cv.mean(y, flagged) / cv.mean(y)
        verdict.append(
            f"To fit the capacity, it flags {cv.mean(flagged):.1%} of rows. That catches "
            f"{lift:.1f} times as many yeses as picking at random would."
        )
    blocks: list[str | Grid | Plot] = [
        _rule(task.settings, model),
        Grid(["Action", "Truly yes", "Truly no"], counts),
        _trade_off(y, scores, weights, model.threshold),
    ]
    return Evidence(
        verdict=verdict,
        metrics=cv.scores([roc_auc]),
        sections=[Section("Errors at the threshold", blocks)],
        facts={
            "positive": task.classes[1],
            "threshold": model.threshold,
            "events": int(task.y.sum()),
        },
    )


def _rule(settings: Settings, model: ThresholdedClassifier) -> str:
    if settings.capacity:
        return f"The `capacity` to act puts the threshold at {model.threshold:.1%}."
    low, high = model.review_band
    rule = (
        f"A miss costs {settings.cost_miss:g} and a false alarm {settings.cost_false_alarm:g}, so "
        f"it pays to act from a probability of {model.threshold:.1%}."
    )
    if high - low > 1e-9:
        rule += f" Probabilities from {low:.1%} to {high:.1%} are close calls, and go to review."
    return rule


def _trade_off(y: Any, scores: Floats, weights: Floats, threshold: float) -> Plot:
    def draw(axes: Any) -> None:
        cuts = np.linspace(0, 1, 101)
        yes, no = (np.histogram(scores[s], cuts, weights=weights[s])[0].cumsum() for s in (y, ~y))
        axes.plot(cuts[1:], 100 * yes / yes[-1], label="Yeses missed")
        axes.plot(cuts[1:], 100 - 100 * no / no[-1], label="Noes flagged")
        axes.axvline(threshold, linestyle=":", color="grey")
        axes.set(xlabel="Threshold", ylabel="%")
        axes.legend()

    return Plot("Moving the threshold trades one kind of error for the other.", draw, 2.8)


def sample(settings: Settings) -> pl.DataFrame:
    """Made-up rows in which about a third are a yes, and the inputs give an AUC near 0.87."""
    table, signal = sample_inputs(settings)
    noise = np.random.default_rng(settings.seed + 1).logistic(size=len(table))
    yes = settings.positive[0].rstrip("*") if settings.positive else "yes"
    no = settings.classes[0] if settings.classes else "other" if settings.positive else "no"
    return table.with_columns(
        pl.Series(settings.target[0], np.where(2 * signal + noise > 1, yes, no))
    )


APPROACH = Approach(
    "binary",
    Settings,
    CHECKS,
    sample,
    ThresholdedClassifier.outputs,
    weighted=True,
    explain=explainers.binary,
)
