"""The lags, the effects of what is known ahead, and the candidate forecasters.

Any scikit-learn regressor can join the list in a LagRegression. For another method, subclass
Forecaster and write `fit(history)` and `predict(history, horizon)`.
"""

import numpy as np

from advisor_runtime import Candidate
from advisor_runtime.tasks.forecasting.dynamic_regression import WithEffects
from advisor_runtime.tasks.forecasting.intermittent import TSB
from advisor_runtime.tasks.forecasting.known_ahead import Known
from advisor_runtime.tasks.forecasting.lags import BoostedLags, Past
from advisor_runtime.tasks.forecasting.models import Average, Forecaster
from advisor_runtime.tasks.forecasting.statistical import DampedTrend, SeasonalNaive, Theta


def effects(known: Known) -> list[np.ndarray]:
    """What moves a series, of the columns in `known_ahead`: an entry for each series and step.

    Each counts at its own step and, as a dip follows a promotion, at the next. For the eve of a
    holiday, add `known.at("holiday", lag=-1)`.
    """
    columns = [known.at(name, lag) for name in known.names for lag in (0, 1)]
    return columns + [known.at(name) ** 2 for name in known.numbers]


def lags(past: Past) -> list[np.ndarray]:
    """The inputs of a regression, with an entry for each series, origin and step `ahead`.

    `past.mean(lag, window)` cannot reach beyond the origin. It is scaled by the series' recent
    level and its typical change, so that one model suits series of any size.
    """
    season = max(past.cycles[0], 3)
    columns: list[np.ndarray] = [past.ahead, past.level / past.unit, past.volatility(10 * season)]
    columns += [past.mean(lag) for lag in range(6)]
    columns += [past.mean(window=steps) for steps in (3, 6, 3 * season, 10 * season)]
    columns += [past.mean(back * season, window=season) for back in (1, 2)]
    for cycle in past.cycles:
        if cycle > 1:
            columns += seasonal_lags(past, cycle)
    for name in past.known.names:
        columns += [past.planned(name), past.planned(name) - past.usual(name, season)]
    return columns


def seasonal_lags(past: Past, cycle: int) -> list[np.ndarray]:
    """The same point in earlier cycles, and how far it usually lies from its cycle's mean."""
    latest = -(-past.ahead // cycle)  # the fewest cycles back that reach known values
    same = [past.mean((latest + k) * cycle - past.ahead) for k in range(4)]
    around = [past.mean((latest + k - 1) * cycle, window=cycle) for k in range(4)]
    effect = np.ma.masked_invalid(np.subtract(same, around)).mean(axis=0).filled(np.nan)
    at_origin = [past.mean(k * cycle) - past.mean(k * cycle, window=cycle) for k in (1, 2)]
    return [*same[:2], effect, *at_origin, past.step % cycle]


def candidates(
    cycles: tuple[int, ...], horizon: int, sparse: bool = False, known_ahead: bool = False
) -> list[Candidate]:
    """Simplest first. `cycles` holds the steps in each season, such as (7, 364) for days."""
    season = cycles[0]

    def informed(forecaster: Forecaster) -> Forecaster:
        return WithEffects(forecaster, effects, season) if known_ahead else forecaster

    alone = Candidate("past_only", Theta(season), description="the Theta method on the past alone")
    tsb = Candidate(
        "tsb", informed(TSB(season)), description="the TSB method for intermittent demand"
    )
    return [
        Candidate("seasonal_naive", SeasonalNaive(season), description="the last season again"),
        *([alone] if known_ahead else []),
        *([tsb] if sparse else []),
        Candidate("theta", informed(Theta(season)), description="the Theta method"),
        Candidate(
            "damped",
            informed(DampedTrend(season)),
            description="exponential smoothing with a fading trend",
        ),
        Candidate(
            "boosted",
            informed(BoostedLags(lags, cycles, horizon)),  # LightGBM; it takes params={...}
            description="boosted trees on lags",
        ),
        Candidate(
            "blend",
            Average(["theta", "damped", "boosted"]),
            description="an average of Theta, smoothing and boosted trees",
        ),
    ]
