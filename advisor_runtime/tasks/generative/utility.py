"""Utility: train on synthetic and test on real (TSTR), against training on as many real ones."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from sklearn.ensemble import ExtraTreesRegressor

from advisor_runtime.metrics.bootstrap import Resampler, interval
from advisor_runtime.metrics.classification import accuracy, roc_auc
from advisor_runtime.metrics.metric import Metric, Score
from advisor_runtime.utils.arrays import Floats, Ints

from .generator import DownstreamTask

# Each row's squared error when the average is guessed, and with the model.
SKILL = Metric("r2", "R²", "", "higher", lambda plain, left, w: 1 - (w @ left) / (w @ plain))
MIN_ANSWERS = 10
TREES_EACH = 30  # if there are several tasks, since their average is steady with fewer


@dataclass(frozen=True)
class Utility:
    """How well one set of training examples did. Arrays hold a value, then its resamples."""

    usual: dict[str, tuple[Metric, Score]]  # for each task, by the measure that suits it
    skill: Floats  # the share of squared error removed, averaged over the tasks


class RealDataTest:
    """Tasks on held-out real examples."""

    def __init__(
        self, tasks: list[DownstreamTask], real: pl.DataFrame, people: Ints, trees: int, seed: int
    ) -> None:
        self.real, self.seed, self.resampler = real, seed, Resampler([people], seed)
        self.tasks = [task for task in tasks if _varies(task.answers(real))]
        self.trees = min(trees, TREES_EACH) if len(self.tasks) > 1 else trees

    def score(self, examples: pl.DataFrame) -> Utility | None:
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
                metric, given = accuracy, guess.argmax(axis=1)
                if truth.shape[1] == 2:
                    metric, given = roc_auc, guess[:, 1]
                classes = truth[known].argmax(axis=1).astype(float)
                score = self.resampler.subset(known).score(metric, classes, given[known])
                usual[task.name] = metric, score
        return Utility(usual, np.mean(skills, axis=0)) if skills else None

    def summary(self, draws: Floats) -> Score:
        """A value and its resamples, as a score."""
        return interval(draws, "higher", self.resampler.units)

    def _guess(self, task: DownstreamTask, examples: pl.DataFrame) -> Floats:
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
