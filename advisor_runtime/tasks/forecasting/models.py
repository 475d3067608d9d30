"""What a forecaster is, and how several are fitted together."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator

from advisor_runtime.model_selection.candidate import Candidate
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.blame import OwnerError, blaming
from advisor_runtime.utils.errors import listed

from .panel import History


class Forecaster(BaseEstimator, ABC):  # type: ignore[misc]
    """Continues series. As in scikit-learn, its `__init__` only stores its parameters."""

    def fit(self, history: History) -> Self:
        """Learn from all the series. A method that fits each as it forecasts it needs none."""
        return self

    @abstractmethod
    def predict(self, history: History, horizon: int) -> Floats:
        """The next values, a row for each series. These may be other series than `fit` saw."""


class Average(BaseEstimator):  # type: ignore[misc]
    """Forecast combination: the mean of some earlier candidates' forecasts."""

    def __init__(self, of: Sequence[str]) -> None:
        self.of = of


class Forecasters:
    """Some candidates and those that they average, fitted to one history."""

    def __init__(
        self, history: History, library: Mapping[str, Candidate], names: Sequence[str], seed: int
    ) -> None:
        self.names = names
        self._fitted: dict[str, tuple[Forecaster | Average, str]] = {}  # each after its parts
        for name in names:
            self._fit(name, history, library, seed)

    def _fit(
        self, name: str, history: History, library: Mapping[str, Candidate], seed: int
    ) -> None:
        if name in self._fitted:
            return
        candidate, earlier = library[name], [*library][: [*library].index(name)]
        if not isinstance(candidate.estimator, Forecaster | Average):
            raise OwnerError(
                f"{candidate.place}: {type(candidate.estimator).__name__} is no Forecaster. "
                "Subclass that or, for a regressor, write LagRegression(REGRESSOR, lags, cycles, "
                "horizon)."
            )
        with candidate.blamed():
            estimator = candidate.unfitted(seed)
            if not isinstance(estimator, Average):
                estimator.fit(history)
            elif estimator.of and set(estimator.of) <= set(earlier):
                for part in estimator.of:
                    self._fit(part, history, library, seed)
            else:
                raise OwnerError(
                    f'{candidate.place}: "{name}" can average only the candidates before it, which '
                    f"are {listed(earlier)}."
                )
        self._fitted[name] = estimator, candidate.place

    def forecasts(self, history: History, horizon: int) -> dict[str, Floats]:
        """Each candidate's next values, a row for each series."""
        found: dict[str, Floats] = {}
        for name, (estimator, place) in self._fitted.items():
            if isinstance(estimator, Average):
                found[name] = np.mean([found[part] for part in estimator.of], axis=0)
                continue
            with blaming(place, f'the candidate "{name}"'):
                found[name] = values = np.asarray(estimator.predict(history, horizon), dtype=float)
            if values.shape != (wanted := (len(history.values), horizon)):
                raise OwnerError(
                    f'{place}: the candidate "{name}" gives an array of shape {values.shape}. Give '
                    f"a row for each series and a column for each step: {wanted}."
                )
            if not np.isfinite(values).all():
                raise OwnerError(
                    f'{place}: the candidate "{name}" forecasts NaN or infinity. Gaps are NaN in '
                    "`history.values`; `history.filled` carries the last value across them."
                )
        return {name: np.maximum(found[name], floor(history)) for name in self.names}


def floor(history: History) -> Floats:
    """A series that has never been negative is not forecast to be."""
    return np.where((history.values < 0).any(axis=1, keepdims=True), -np.inf, 0)
