"""Learning the chance of a yes, and judging chances."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from advisor_runtime.data_checks import sample_size
from advisor_runtime.metrics.bootstrap import interval
from advisor_runtime.metrics.metric import Metric
from advisor_runtime.models.linear import penalised
from advisor_runtime.reporting.result import Check, Plot
from advisor_runtime.utils.arrays import Floats

from .evaluation import Evidence
from .settings import Settings

EDGE = 1e-6
TRUST = 10  # calibration is held near "no change" with about the weight of this many rows


def logistic(x: Any, y: Floats, penalty: float, weights: Floats | None) -> LogisticRegression:
    """Fit without class weights or resampling, since both would inflate the chances."""
    small = x.shape[1] * max(1, y.max()) ** 2 <= 300
    solver = "newton-cholesky" if small else "lbfgs"
    return penalised(penalty, solver=solver, max_iter=1_000).fit(x, y, weights)


@dataclass(frozen=True)
class Platt:
    """Stretch and shift the log-odds, which never changes the order of rows."""

    slope: float
    shift: float

    def __call__(self, chances: Floats) -> Floats:
        return np.asarray(expit(self.slope * logit(chances.clip(EDGE, 1 - EDGE)) + self.shift))


class YesNo:
    """The objective for a yes/no target, or for a matrix of them."""

    @property
    def boosting(self) -> dict[str, Any]:
        return {"objective": "binary"}

    def guess(self, y: Floats) -> Floats:
        return np.asarray((y.sum() + 0.5) / (len(y) + 1))

    def linear(self, x: Any, y: Floats, penalty: float, weights: Floats | None) -> Any:
        return logistic(x, y, penalty, weights)

    def output(self, estimator: Any, x: Any) -> Floats:
        return np.asarray(estimator.predict_proba(x)[:, 1])

    def loss(self, y: Floats, predicted: Floats) -> Floats:
        losses = -np.log(np.where(y == 1, predicted, 1 - predicted).clip(EDGE))
        return np.asarray(losses.reshape(len(y), -1).mean(axis=1))

    def calibration(self, y: Floats, predicted: Floats) -> Platt:
        odds = logit(predicted.clip(EDGE, 1 - EDGE))
        centre = odds.mean()

        def cost(change: Floats) -> tuple[float, Floats]:
            z = odds + change[0] * (odds - centre) + change[1]
            misses = expit(z) - y
            slope = np.array([misses @ (odds - centre), misses.sum()]) + TRUST * change
            return (np.logaddexp(0, z) - y * z).sum() + TRUST / 2 * change @ change, slope

        stretch, shift = minimize(cost, np.zeros(2), jac=True, bounds=[(-0.8, 3), (-5, 5)]).x
        return Platt(1 + stretch, shift - stretch * centre)


def calibration(
    evidence: Evidence, settings: Settings, y: Floats, chances: Floats
) -> tuple[Plot, Check]:
    """Do things given a 30% chance happen 30% of the time? Gaps within noise do not count."""
    y, chances = y.reshape(len(y), -1), chances.reshape(len(y), -1)
    steps = np.linspace(0, 1, int(np.clip(chances.size // 60, 3, 10)) + 1)[1:-1]
    edges = np.quantile(chances, steps)
    edges = np.unique([*edges, *(e for e in (0.1, 0.25, 0.5, 0.75) if e > edges[-1] + 0.1)])
    bins = np.searchsorted(edges, chances)
    said, seen, error = [], [], 0.0
    for inside in (bins == at for at in np.unique(bins)):
        counts = inside.sum(axis=1)
        rate = Metric("", "", "", "none", lambda hits, n, w: (w @ hits) / (w @ n))
        draws = evidence.resampler.draws(rate, (y * inside).sum(axis=1), counts)
        said.append(chances[inside].mean())
        seen.append(interval(draws, "none"))
        noise = max(2 * np.nanstd(draws), 1 / inside.sum())
        error += inside.mean() * max(0, abs(said[-1] - seen[-1].value) - noise)

    def draw(axes: Any) -> None:
        top = min(1.0, 1.1 * max(*said, *(score.high or 0 for score in seen)))
        axes.plot([0, top], [0, top], ":", color="grey")
        axes.vlines(said, [s.low or 0 for s in seen], [s.high or 0 for s in seen])
        axes.plot(said, [score.value for score in seen], "o")
        axes.set(xlabel="Chance that the model gave", ylabel="How often it happened")

    limit = settings.limits.calibration_error
    text = f"After allowing for noise, chances are off by {error:.3f}; the limit is {limit:g}."
    plot = Plot("On the dotted line, chances mean what they say. Bars are 95% intervals.", draw)
    return plot, Check.of("calibration", error <= limit, text)


def enough_rows(evidence: Evidence, y: Floats, chances: Floats) -> Check:
    """Riley's criteria at the fit that was observed, for the rarest outcome."""
    y, chances = y.reshape(len(y), -1), chances.reshape(len(y), -1)
    rarest = int(np.where(y.any(axis=0), y.mean(axis=0), np.inf).argmin())
    y, chances = y[:, rarest], chances[:, rarest]
    share = float(np.clip(y.mean(), 1e-4, 1 - 1e-4))
    guessed = YesNo().loss(y, np.full(len(y), share)).mean()
    gained = guessed - YesNo().loss(y, chances).mean()
    most = 1 - np.exp(-2 * guessed)
    r2 = float(np.clip(1 - np.exp(-2 * gained), 0.15 * most, 0.9 * most))
    return evidence.rows_against(lambda size: sample_size.rows_for_binary(size, r2, share))
