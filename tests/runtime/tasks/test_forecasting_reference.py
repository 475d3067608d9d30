"""The statistical forecasters against statsmodels. They search a grid where it optimises."""

import numpy as np
import pytest
from statsmodels.tsa.forecasting.theta import ThetaModel
from statsmodels.tsa.holtwinters import ExponentialSmoothing, SimpleExpSmoothing
from statsmodels.tsa.seasonal import seasonal_decompose

from advisor_runtime.tasks.forecasting.intermittent import RATES, TSB
from advisor_runtime.tasks.forecasting.panel import History
from advisor_runtime.tasks.forecasting.seasonality import measure_pattern
from advisor_runtime.tasks.forecasting.statistical import DAMPED, DampedTrend, Theta

STEPS = np.arange(120)


def series(seed, season):
    rng = np.random.default_rng(seed)
    level = 200 + 1.5 * STEPS + rng.normal(0, 2, 120).cumsum() + rng.normal(0, 1.5, 120)
    return level * (1 + 0.2 * np.sin(2 * np.pi * STEPS / season))


def history(y):
    return History(y[None].copy(), np.array([len(y) - 1]))


@pytest.mark.parametrize("season", [7, 12])
@pytest.mark.parametrize(("model", "shift"), [("multiplicative", 0), ("additive", -300)])
def test_the_season_is_that_of_classical_decomposition(season, model, shift):
    y = series(0, season) + shift
    expected = seasonal_decompose(y, model, period=season).seasonal[-season:]
    ours = measure_pattern(history(y), season).effects[0] + (model == "multiplicative")
    assert ours == pytest.approx(expected, abs=0.01 * np.ptp(expected))


@pytest.mark.parametrize("season", [1, 12])
@pytest.mark.parametrize("seed", range(4))
def test_theta_agrees(seed, season):
    y = series(seed, season)
    reference = ThetaModel(y, period=season, deseasonalize=season > 1, use_test=False)
    ours = Theta(season).predict(history(y), 12)[0]
    assert ours == pytest.approx(reference.fit().forecast(12).to_numpy(), rel=0.003)


@pytest.mark.parametrize("seed", range(4))
def test_the_damped_trend_is_the_best_of_its_grid(seed):
    y = series(seed, 1)
    slope = np.polyfit(STEPS, y, 1)[0]

    def fitted(alpha, beta, fade):
        start = {"initial_level": y[:3].mean() + alpha * (y[0] - y[:3].mean())}
        start["initial_trend"] = slope + alpha * beta * (y[0] - y[:3].mean())
        model = ExponentialSmoothing(
            y[1:], trend="add", damped_trend=True, initialization_method="known", **start
        )
        return model.fit(alpha, beta, damping_trend=fade, optimized=False)

    best = min((fitted(*setting) for setting in DAMPED), key=lambda fit: fit.sse)
    assert DampedTrend(1).predict(history(y), 12)[0] == pytest.approx(best.forecast(12))


@pytest.mark.parametrize("seed", range(4))
def test_tsb_is_the_product_of_two_exponential_smoothings(seed):
    rng = np.random.default_rng(seed)
    sold = rng.random(120) < np.linspace(0.5, 0.1, 120)
    y = sold * (1.0 + rng.poisson(3 + STEPS / 20))

    def smoothed(values, start, rate):
        """The level before each value, and after the last."""
        model = SimpleExpSmoothing(values, initialization_method="known", initial_level=start)
        return np.append(start, model.fit(rate, optimized=False).level)

    def forecasts(alpha, beta):
        sizes = smoothed(y[sold], y[sold][:10].mean(), alpha)
        return smoothed(1.0 * sold, sold[:30].mean(), beta) * sizes[np.append(0, sold.cumsum())]

    best = min((forecasts(*rates) for rates in RATES), key=lambda f: np.sum((y - f[:-1]) ** 2))
    assert TSB(1).predict(history(y), 3)[0] == pytest.approx([best[-1]] * 3)
