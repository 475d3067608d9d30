"""The survival estimators, against statsmodels and against their definitions."""

import numpy as np
import pytest
from statsmodels.duration.hazard_regression import PHReg
from statsmodels.duration.survfunc import CumIncidenceRight, SurvfuncRight

from advisor_runtime.tasks.survival.cox import CoxPH
from advisor_runtime.tasks.survival.inference import CoxFit
from advisor_runtime.tasks.survival.metrics import by_horizon, pairs
from advisor_runtime.tasks.survival.outcomes import Outcomes


def study(rows=300, seed=0, late=False, competing=False):
    """Times are whole, so many tie. Entries are not, as statsmodels counts one at its own time."""
    rng = np.random.default_rng(seed)
    x = np.column_stack([rng.normal(size=rows), rng.integers(2, size=rows)])
    ends = rng.exponential(20 * np.exp(-x @ [0.6, -0.5]))
    other = rng.exponential(25, rows) if competing else np.full(rows, np.inf)
    first = np.column_stack([rng.uniform(1, 60, rows), ends, other])
    time, status = np.ceil(first.min(axis=1)), first.argmin(axis=1)
    entry = late * (rng.random(rows) < 0.6) * (rng.integers(15, size=rows) + 0.5)
    y = Outcomes(time, (status == 1) * 1.0, entry, (status == 2) * 1.0)
    return x[entry < time], y[entry < time]


@pytest.mark.parametrize("late", [False, True])
def test_cox_matches_statsmodels(late):
    x, y = study(late=late)
    theirs = PHReg(y.time, x, y.event, entry=y.entry, ties="breslow").fit()
    ours = CoxFit.of(x, y)
    assert ours.coefficients == pytest.approx(theirs.params, abs=1e-4)
    assert np.sqrt(np.diag(ours.covariance)) == pytest.approx(theirs.bse, abs=1e-4)
    assert CoxPH(alpha=0).fit(x, y.structured()).coef_ == pytest.approx(theirs.params, abs=2e-3)


@pytest.mark.parametrize("late", [False, True])
def test_kaplan_meier_matches_statsmodels(late):
    _, y = study(late=late)
    theirs = SurvfuncRight(y.time, y.event, entry=y.entry if late else None)
    assert y.surviving()[np.isin(y.times, theirs.surv_times)] == pytest.approx(theirs.surv_prob)


@pytest.mark.filterwarnings("ignore::RuntimeWarning:statsmodels")
def test_cumulative_incidence_matches_statsmodels():
    _, y = study(competing=True)
    theirs = CumIncidenceRight(y.time, y.event + 2 * y.competing)
    assert 1 - y.surviving()[np.isin(y.times, theirs.times)] == pytest.approx(theirs.cinc[0])


def test_weights_give_the_aalen_johansen_estimate_with_late_entry():
    _, y = study(late=True, competing=True)
    incidence, free = 0, 1
    for time in range(1, 21):
        at_risk, now = ((y.entry < time) & (y.time >= time)).sum(), y.time == time
        incidence += free * y.event[now].sum() / at_risk
        free *= 1 - (y.event + y.competing)[now].sum() / at_risk
    happened, weights = by_horizon(y, 20)
    assert np.average(happened, weights=weights) == pytest.approx(incidence)
    assert 1 - y.surviving()[y.times <= 20][-1] == pytest.approx(incidence)


def test_fine_gray_with_no_censoring_is_cox_with_competing_cases_kept_at_risk():
    x, y = study(competing=True)
    ended = y.event + y.competing > 0
    x, y = x[ended], y[ended]
    theirs = PHReg(np.where(y.competing, 1e3, y.time), x, y.event, ties="breslow").fit()
    assert CoxFit.of(x, y).coefficients == pytest.approx(theirs.params, abs=1e-4)


def test_the_sandwich_matches_the_jackknife_over_units():
    x, y = study(late=True)
    units = np.arange(len(x)) // 2
    left_out = [CoxFit.of(x[units != at], y[units != at]).coefficients for at in np.unique(units)]
    jackknife = np.std(left_out, axis=0) * np.sqrt(len(left_out) - 1)
    robust = np.sqrt(np.diag(CoxFit.of(x, y).robust_covariance(units)))
    assert robust == pytest.approx(jackknife, rel=0.08)


def test_the_test_of_proportional_hazards_keeps_its_level():
    p = [CoxFit.of(*study(seed=seed)).proportional_hazards_test()[0] for seed in range(300)]
    assert 0.015 < np.mean(np.less(p, 0.05)) < 0.08


def test_concordance_counts_only_pairs_that_were_at_risk_together():
    x, y = study(late=True, competing=True)
    risk, time = x[:, 0].round(1), y.time[:, None]
    outlasts = (time < y.time) | ((time == y.time) & (y.event == 0)) | (y.competing == 1)
    counted = (y.event[:, None] == 1) & outlasts & (y.entry < time)
    right = counted * (1 + np.sign(risk[:, None] - risk)) / 2
    expected = np.column_stack([each.sum(0) + each.sum(1) for each in (right, counted)])
    assert pairs(y, risk) == pytest.approx(expected)
