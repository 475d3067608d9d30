"""The classifier two-sample test: can made-up examples be told from real ones?"""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.classification import roc_auc
from advisor_runtime.metrics.metric import Score
from advisor_runtime.model_selection.comparison import Comparison
from advisor_runtime.models.boosting import lightgbm, tree_parameters
from advisor_runtime.utils.arrays import Floats, Ints

from .generator import Form

detection_auc = replace(roc_auc, name="detection_auc", direction="lower")


@dataclass(frozen=True)
class Detector:
    """Boosted trees that score how real an example looks."""

    form: Form
    trees: lightgbm.Booster

    @classmethod
    def between(
        cls, form: Form, real: pl.DataFrame, made: pl.DataFrame, trees: int, seed: int
    ) -> "Detector":
        """Learn to tell two sets of examples apart."""
        x = np.vstack([form.features(real), form.features(made)])
        params = tree_parameters(
            "medium" if len(x) > 2_000 else "shallow", len(x), x.shape[1], seed
        )
        params |= {"objective": "binary", "learning_rate": 0.1}
        examples = lightgbm.Dataset(x, np.arange(len(x)) < len(real))
        return cls(form, lightgbm.train(params, examples, trees))

    def predict(self, table: pl.DataFrame) -> Floats:
        return np.asarray(self.trees.predict(self.form.features(table), raw_score=True))


def standing(real: Floats, made: Floats) -> Floats:
    """For each real example, the share of made-up ones that look less real. Its mean is the AUC."""
    ranked = np.sort(made)
    below = np.searchsorted(ranked, real, "left") + np.searchsorted(ranked, real, "right")
    return np.asarray(below / (2 * len(made)))


class Lineup:
    """Held-out real examples beside made-up ones, resampled in the same way for each generator."""

    def __init__(self, people: Ints, made: int, seed: int) -> None:
        self.real = np.append(np.ones(len(people)), np.zeros(made))
        self.resampler = Resampler([np.append(people, people.max() + 1 + np.arange(made))], seed)

    def score(self, looks: Floats) -> Score:
        """0.5 if the two cannot be told apart, and 1 if they always can."""
        return self.resampler.score(detection_auc, self.real, looks)

    def compare(self, looks: Floats, other: Floats, rival: str) -> Comparison:
        """How much harder one generator is to spot than another."""
        return Comparison.by_metric(self.resampler, detection_auc, self.real, looks, other, rival)
