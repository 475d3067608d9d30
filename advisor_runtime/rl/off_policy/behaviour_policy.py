"""The behaviour policy: what the logs did in each state, and so which actions they support."""

from typing import Any

import numpy as np
import polars as pl
from sklearn.ensemble import RandomForestClassifier

from advisor_runtime.models.linear import penalised
from advisor_runtime.utils.arrays import Floats, Mask

from .logs import Logs
from .states import FIT_ROWS, ContinuousStates, States, one_hot

MIN_TRIES = 5  # of an action, before its results mean anything
MIN_SHARE = 0.15  # of the probability that an action would have if all were equally likely
MIN_PROPENSITY = 1e-3  # an estimated probability is never taken to be smaller


class BehaviourPolicy:
    """The logged policy: counted for discrete states, and modelled for measurements."""

    def __init__(self, logs: Logs, states: States, seed: int) -> None:
        self.states = states
        cells = states.cells(logs.points)
        self.tries: Floats = one_hot(cells, states.count + 1).T @ logs.totals()
        if isinstance(states, ContinuousStates):
            rows = np.random.default_rng(seed).permutation(len(logs.at))[:FIT_ROWS]
            x = states.encoder.transform(logs.points[logs.at[rows]])
            self.classifier = _classifier(x, logs.action[rows], self.tries.shape[1], seed)

    def probabilities(self, table: pl.DataFrame) -> Floats:
        """The probability of each action in each row."""
        if isinstance(self.states, ContinuousStates):
            x = self.states.encoder.transform(table)
            return _probabilities(self.classifier, x, self.tries.shape[1])
        return _shares(self.tries)[self.states.cells(table)]

    def supported(self, table: pl.DataFrame) -> Mask:
        """The actions that were taken often enough in states like each row's."""
        cells = self.states.cells(table)
        continuous = isinstance(self.states, ContinuousStates)
        tries = self.tries.sum(axis=0) if continuous else self.tries[cells]
        likely = self.probabilities(table) >= MIN_SHARE / self.tries.shape[1]
        return np.asarray(likely & (tries >= MIN_TRIES) & (cells < self.states.count)[:, None])

    def propensities(self, logs: Logs) -> Floats:
        """The probability that each logged action had: as logged if possible, or else estimated."""
        if logs.propensity is not None:
            return logs.propensity
        continuous = isinstance(self.states, ContinuousStates)
        # The policy favours actions that the training rows happened to hold, so count afresh.
        probabilities = self.probabilities(logs.points) if continuous else _shares(logs.totals())
        return probabilities[logs.at, logs.action].clip(MIN_PROPENSITY)


def _shares(counts: Floats) -> Floats:
    return np.asarray(counts / counts.sum(axis=1, keepdims=True).clip(1))


def _classifier(x: Floats, action: Any, count: int, seed: int) -> Any:
    """A smooth model suits people's choices, and a forest suits rules. Held-out rows choose."""
    cut = 3 * len(x) // 4
    forest = RandomForestClassifier(
        20, min_samples_leaf=max(30, 2 * count), max_features=0.5, random_state=seed
    )
    if len(np.unique(action[:cut])) < 2:
        return forest.fit(x, action)

    def likelihood(model: Any) -> float:
        probabilities = _probabilities(model.fit(x[:cut], action[:cut]), x[cut:], count)
        logged = probabilities[np.arange(len(probabilities)), action[cut:]]
        return float(np.log(logged + MIN_PROPENSITY).sum())

    models = [penalised(1 / c, max_iter=500, tol=1e-3) for c in (0.001, 0.03, 1)]
    return max([*models, forest], key=likelihood).fit(x, action)


def _probabilities(classifier: Any, x: Floats, count: int) -> Floats:
    probabilities = np.zeros((len(x), count))  # a rare action may be absent from the rows it saw
    probabilities[:, classifier.classes_] = classifier.predict_proba(x)
    return probabilities
