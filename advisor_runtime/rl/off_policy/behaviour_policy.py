"""What the logs did in each situation, and so which actions they can speak for."""

from typing import Any

import numpy as np
import polars as pl
from sklearn.ensemble import RandomForestClassifier

from advisor_runtime.models.linear import penalised
from advisor_runtime.utils.arrays import Floats, Mask

from .logs import Logs
from .states import FIT_ROWS, Measured, Situations, one_hot

MIN_TRIES = 5  # of an action, before its results mean anything
MIN_SHARE = 0.15  # of the chance that an action would have if all were equally likely
MIN_CHANCE = 1e-3  # an estimated chance is never taken to be smaller


class Habits:
    """The logged policy: counted for listed states, and modelled for measurements."""

    def __init__(self, logs: Logs, situations: Situations, seed: int) -> None:
        self.situations = situations
        cells = situations.cells(logs.points)
        self.tries: Floats = one_hot(cells, situations.count + 1).T @ logs.totals()
        if isinstance(situations, Measured):
            rows = np.random.default_rng(seed).permutation(len(logs.at))[:FIT_ROWS]
            x = situations.encoder.transform(logs.points[logs.at[rows]])
            self.classifier = _classifier(x, logs.action[rows], self.tries.shape[1], seed)

    def chances(self, table: pl.DataFrame) -> Floats:
        """The chance of each action in each row."""
        if isinstance(self.situations, Measured):
            x = self.situations.encoder.transform(table)
            return _chances(self.classifier, x, self.tries.shape[1])
        return _shares(self.tries)[self.situations.cells(table)]

    def supported(self, table: pl.DataFrame) -> Mask:
        """The actions that were taken often enough in situations like each row's."""
        cells = self.situations.cells(table)
        measured = isinstance(self.situations, Measured)
        tries = self.tries.sum(axis=0) if measured else self.tries[cells]
        likely = self.chances(table) >= MIN_SHARE / self.tries.shape[1]
        return np.asarray(likely & (tries >= MIN_TRIES) & (cells < self.situations.count)[:, None])

    def propensities(self, logs: Logs) -> Floats:
        """The chance that each logged action had: as logged if possible, or else estimated."""
        if logs.chance is not None:
            return logs.chance
        measured = isinstance(self.situations, Measured)
        # The policy favours actions that the training rows happened to hold, so count afresh.
        chances = self.chances(logs.points) if measured else _shares(logs.totals())
        return chances[logs.at, logs.action].clip(MIN_CHANCE)


def _shares(counts: Floats) -> Floats:
    return np.asarray(counts / counts.sum(axis=1, keepdims=True).clip(1))


def _classifier(x: Floats, action: Any, count: int, seed: int) -> Any:
    """A smooth model suits people's habits, and a forest suits rules. Held-out rows choose."""
    cut = 3 * len(x) // 4
    forest = RandomForestClassifier(
        20, min_samples_leaf=max(30, 2 * count), max_features=0.5, random_state=seed
    )
    if len(np.unique(action[:cut])) < 2:
        return forest.fit(x, action)

    def likelihood(model: Any) -> float:
        chances = _chances(model.fit(x[:cut], action[:cut]), x[cut:], count)
        return float(np.log(chances[np.arange(len(chances)), action[cut:]] + MIN_CHANCE).sum())

    models = [penalised(1 / c, max_iter=500, tol=1e-3) for c in (0.001, 0.03, 1)]
    return max([*models, forest], key=likelihood).fit(x, action)


def _chances(classifier: Any, x: Floats, count: int) -> Floats:
    chances = np.zeros((len(x), count))  # a rare action may be absent from the rows it saw
    chances[:, classifier.classes_] = classifier.predict_proba(x)
    return chances
