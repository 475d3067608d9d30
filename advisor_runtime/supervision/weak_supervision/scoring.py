"""Scoring on checked rows that no model was fitted to or calibrated on."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from advisor_runtime.data.dataset import Data
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.classification import accuracy
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.comparison import BEATS_BASELINE, Comparison
from advisor_runtime.model_selection.performance import candidates_plot
from advisor_runtime.model_selection.selection import BASELINE, CHOSEN, Model
from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.reporting.result import Check, Evidence, Section
from advisor_runtime.supervision.classes import most_likely
from advisor_runtime.tasks.classification import binary, multiclass
from advisor_runtime.tasks.supervised.task import CHECKS, SupervisedTask, narrowed
from advisor_runtime.utils.arrays import Floats

from .weak_labels import WeakLabels

MakeTask = Callable[[Data, SupervisedSettings], SupervisedTask]  # the owner's, with their metrics
# Uncalibrated probabilities say little at a threshold that costs have set.
OF_THE_LIKELIEST = replace(
    accuracy, formula=lambda y, p, w: accuracy.formula(y, most_likely(p), w), on_decisions=False
)


def score_on_checked(
    task: SupervisedTask, predictions: Mapping[str, Floats], about: Mapping[str, str], plain: str
) -> Evidence:
    """Score predictions for the task's rows. Those under `CHOSEN` give the headline, accuracy."""
    truth, settings, chosen = task.y, task.settings, predictions[CHOSEN]
    guess = np.zeros_like(chosen) + task.objective.guess(truth)
    resampler = Resampler(splits.resampling_units(task.data, settings.split), settings.seed)
    if resampler.units < 5:  # one site, say: only its rows are left to resample
        resampler = Resampler([np.arange(len(truth))], settings.seed)
    metrics = [OF_THE_LIKELIEST, *(m.bound(task) for m in task.metrics if m.name != accuracy.name)]
    scores = {
        name: {
            metric.name: resampler.score(metric, truth, metric.terms(truth, each))
            for metric in (metrics if name == CHOSEN else metrics[:2])
        }
        for name, each in {BASELINE: guess, **predictions}.items()
    }
    headline = {name: each[accuracy.name] for name, each in scores.items()}
    over_guess, over_plain = (
        Comparison.by_metric(resampler, OF_THE_LIKELIEST, truth, chosen, theirs, rival)
        for theirs, rival in [(guess, "a trivial guess"), (predictions[plain], about[plain])]
    )
    # Each gets one more mistake, so that a faultless rival still has a loss to take a share of.
    ours, theirs = (
        (most_likely(p) != truth) + 1 / len(truth) for p in (chosen, predictions[plain])
    )
    plot = candidates_plot(headline, about, accuracy, "it never saw the labels that score it")
    rest = [name for name in CHECKS if name not in (BEATS_BASELINE, "split-disjoint")]
    return Evidence(
        verdict=[
            f"Accuracy is {headline[CHOSEN]} on {len(truth):,} checked examples, where guessing "
            f"gives {headline[BASELINE].value:.3f}. {over_plain.sentence()}"
        ],
        metrics=scores.pop(CHOSEN),
        headline=accuracy.name,
        baselines=scores,
        sections=[Section("How good is it?", [plot])],
        checks=[
            over_guess.superiority(),
            Comparison.by_loss(resampler, ours, theirs, about[plain]).non_inferiority(),
            *(Check(name, "skip", "No model is fitted to true labels.") for name in rest),
        ],
        facts={"rows_tested": len(truth)},
    )


def as_classifier(model: Model, weak: WeakLabels) -> object:
    """Join a model to the rule for turning its probabilities into actions."""
    settings, names = weak.settings, weak.panel.classes.names
    if isinstance(settings, binary.Settings):
        return binary.ThresholdedClassifier(model, names, settings.threshold, settings.review_band)
    several = narrowed(settings, multiclass.Settings)
    below = several.review_below if several.when_unsure == "review" else 0
    return multiclass.RejectOptionClassifier(model, names, below)
