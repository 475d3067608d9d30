"""Scoring on checked rows where the task's own ladder cannot run."""

from typing import Any

import numpy as np

from advisor_runtime.data.dataset import Data
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.classification import roc_auc
from advisor_runtime.metrics.metric import Metric, mean_of
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.plot import ladder_plot
from advisor_runtime.model_selection.selection import CHOSEN
from advisor_runtime.reporting.result import Check, Result, Section
from advisor_runtime.settings import Settings
from advisor_runtime.supervision.wrapped import NO_WORSE
from advisor_runtime.utils.arrays import Floats

PLAIN, WEIGHED, CHECKED = "majority_vote", "dawid_skene", "checked_only"
ABOUT = {PLAIN: "the majority vote", WEIGHED: "a vote that favours reliable voters (Dawid-Skene)"}
ABOUT |= {f"model_of_{name}": f"a linear model trained on {vote}" for name, vote in ABOUT.items()}
ABOUT[CHECKED] = "a linear model of the checked rows alone"
ABOUT["both"] = "an average of the models trained on votes and on the checked rows"
ACCURACY = Metric(
    "accuracy", "Accuracy", "", "higher", mean_of(lambda y, p: 1.0 * (p.argmax(axis=1) == y))
)
AUC = Metric("roc_auc", "AUC", "", "higher", lambda y, p, w: roc_auc(y, p[:, 1], w))


def score_chances(
    task: Any, checked: Data, settings: Settings, chances: dict[str, Floats], truth: Floats
) -> Result:
    """Score each set of chances; `CHOSEN` is the headline. The caller adds the model."""
    chosen = chances[CHOSEN]
    guess = np.zeros_like(chosen) + np.eye(chosen.shape[1])[truth.astype(int)].mean(axis=0)
    resampler = Resampler(splits.resampling_units(checked, settings.split), settings.seed)
    if resampler.units < 5:  # one site, say: only its rows are left to resample
        resampler = Resampler([np.arange(len(truth))], settings.seed)
    metrics = [ACCURACY, AUC] if chosen.shape[1] == 2 else [ACCURACY]
    scores = {
        name: {metric.name: resampler.score(metric, truth, each) for metric in metrics}
        for name, each in {"guess": guess, **chances}.items()
    }
    accuracy = {name: each["accuracy"] for name, each in scores.items()}
    beats, gain = (resampler.gain(ACCURACY, truth, chosen, p) for p in (guess, chances[PLAIN]))
    against = f"The gain in accuracy over {ABOUT[PLAIN]} is {gain}."
    rest = [name for name in task.CHECKS if name not in ("beats-baseline", "split-disjoint")]
    plot = ladder_plot(accuracy, ABOUT, ACCURACY, "it never saw the labels that score it")
    return Result(
        model=None,
        verdict=[
            f"Accuracy is {accuracy[CHOSEN]} on {len(truth):,} checked examples, where guessing "
            f"gives {accuracy['guess'].value:.3f}. {against}"
        ],
        metrics=scores.pop(CHOSEN),
        headline="accuracy",
        baselines=scores,
        sections=[Section("How good is it?", [plot])],
        checks=[
            Check.of("beats-baseline", (beats.low or 0) > 0, f"It beats guessing by {beats}."),
            Check.of(NO_WORSE, (gain.high or 0) >= 0, against),
            *(Check(name, "skip", "No model is fitted to true labels.") for name in rest),
        ],
        facts={"rows_tested": len(truth)},
    )
