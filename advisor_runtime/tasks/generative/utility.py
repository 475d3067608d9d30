"""Train on made-up examples and test on real ones, against training on as many real ones."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from sklearn.ensemble import ExtraTreesRegressor

from advisor_runtime.metrics.bootstrap import Resampler, interval
from advisor_runtime.metrics.classification import roc_auc
from advisor_runtime.metrics.metric import Metric, Score, mean_of
from advisor_runtime.utils.arrays import Floats, Ints

from .generator import Task

# Each row's squared error when the average is guessed, and with the model.
SKILL = Metric("r2", "R²", "", "higher", lambda plain, left, w: 1 - (w @ left) / (w @ plain))
ACCURACY = Metric(
    "accuracy", "accuracy", "", "higher", mean_of(lambda y, p: 1.0 * (y.argmax(1) == p.argmax(1)))
)
AUC = Metric("roc_auc", "ROC AUC", "", "higher", lambda y, p, w: roc_auc(y[:, 1], p[:, 1], w))
MIN_ANSWERS = 10
TREES_EACH = 30  # if there are several tasks, since their average is steady with fewer


@dataclass(frozen=True)
class Marks:
    """How well one set of training examples did. Arrays hold a value, then its resamples."""

    usual: dict[str, tuple[Metric, Score]]  # for each task, by the measure that suits it
    skill: Floats  # the share of squared error removed, averaged over the tasks


class Exam:
    """Tasks on held-out real examples."""

    def __init__(
        self, tasks: list[Task], real: pl.DataFrame, people: Ints, trees: int, seed: int
    ) -> None:
        self.real, self.seed, self.resampler = real, seed, Resampler([people], seed)
        self.tasks = [task for task in tasks if _varies(task.answers(real))]
        self.trees = min(trees, TREES_EACH) if len(self.tasks) > 1 else trees

    def sit(self, examples: pl.DataFrame) -> Marks | None:
        """Learn each task from some examples. None if there is no task."""
        usual, skills = {}, []
        for task in self.tasks:
            truth, guess = task.answers(self.real), self._guess(task, examples)
            known = np.flatnonzero(np.isfinite(truth[:, 0]))
            plain = np.nansum((truth - truth[known].mean(axis=0)) ** 2, axis=1)
            left = np.nansum((truth - guess) ** 2, axis=1)
            skills.append(self.resampler.draws(SKILL, plain, left))
            if truth.shape[1] == 1:
                usual[task.name] = SKILL, self.summary(skills[-1])
            else:
                metric = AUC if truth.shape[1] == 2 else ACCURACY
                score = self.resampler.subset(known).score(metric, truth[known], guess[known])
                usual[task.name] = metric, score
        return Marks(usual, np.mean(skills, axis=0)) if skills else None

    def summary(self, draws: Floats) -> Score:
        """A value and its resamples, as a score."""
        return interval(draws, "higher", self.resampler.units)

    def _guess(self, task: Task, examples: pl.DataFrame) -> Floats:
        y = task.answers(examples)
        known = np.isfinite(y[:, 0])
        if not known.any():
            return np.zeros((len(self.real), y.shape[1]))
        x = task.inputs(examples)[known]
        tried = min(x.shape[1] // 2 + 1, 30)
        forest = ExtraTreesRegressor(
            self.trees, min_samples_leaf=3, max_features=tried, random_state=self.seed
        )
        forest.fit(x, y[known] if y.shape[1] > 1 else y[known, 0])
        return np.asarray(forest.predict(task.inputs(self.real))).reshape(len(self.real), -1)


def _varies(answers: Floats) -> bool:
    known = answers[np.isfinite(answers[:, 0])]
    return len(known) >= MIN_ANSWERS and bool(known.std(axis=0).any())
