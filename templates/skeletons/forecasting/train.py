"""What `train` does: backtest every candidate, then fit the chosen one on the whole history."""

import numpy as np

from advisor_runtime import Data, Metric, Result
from advisor_runtime.tasks.forecasting.backtest import Backtest
from advisor_runtime.tasks.forecasting.intermittent import is_intermittent
from advisor_runtime.tasks.forecasting.metrics import mae, mase, rmsse, smape
from advisor_runtime.tasks.forecasting.origins import RollingOrigins
from advisor_runtime.tasks.forecasting.panel import Settings, read_panel
from advisor_runtime.tasks.forecasting.report import (
    accuracy,
    error_analysis,
    forecast_plots,
    interval_coverage,
    known_ahead,
    scope,
)

from .models import candidates

# To add one of scikit-learn's: Metric.from_sklearn("neg_median_absolute_error").
METRICS: list[Metric] = [smape, mase, rmsse, mae]


def train(data: Data, settings: Settings) -> Result:
    """At each origin, the candidate and its intervals are chosen by the errors known by then."""
    panel = read_panel(data.table, settings)
    origins = RollingOrigins(panel, fewest=4, most=12)
    sparse = is_intermittent(panel.history, origins.cycles[0])
    backtest = Backtest(
        origins,
        candidates(origins.cycles, origins.horizon, bool(sparse.any()), bool(settings.known_ahead)),
        # Also the headline. A percentage is unfair to values that reach 0.
        select_by=smape if np.nanmin(panel.history.values) > 0 else rmsse,
        # A few series cannot tell candidates apart, so this one must be beaten.
        default="tsb" if sparse.mean() > 0.5 else "blend",
    )
    return Result.of(
        backtest.model,
        [
            forecast_plots(backtest),
            accuracy(backtest, METRICS),
            interval_coverage(backtest),
            known_ahead(backtest, without="past_only"),
            scope(backtest),
            error_analysis(backtest),
        ],
        needs=panel.settings.needs,
    )
