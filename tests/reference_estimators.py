"""The same effects from statsmodels, each as an estimate and the ends of its 95% interval."""

import numpy as np
import polars as pl
from statsmodels.discrete.discrete_model import Logit
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.proportion import confint_proportions_2indep


def regression(y, columns, **covariance):
    """The coefficient of the first column."""
    fit = OLS(np.asarray(y), np.column_stack([*columns, np.ones(len(y))])).fit(**covariance)
    return fit.params[0], *fit.conf_int()[0]


def cluster_means(table):
    """A t test on the means of the wards."""
    means = table.group_by("ward").mean()
    return regression(means["y"], [means["t"]])


def newcombe(table):
    treated, others = (table.filter(t=arm)["y"] for arm in (1, 0))
    counts = treated.sum(), len(treated), others.sum(), len(others)
    return treated.mean() - others.mean(), *confint_proportions_2indep(*counts, method="newcomb")


def two_stage(table):
    """Two-stage least squares within each value of x, with the usual interval."""
    within = table.select(pl.col("z", "t", "y") - pl.col("z", "t", "y").mean().over("x"))
    z, t, y = within.to_numpy().T
    first = OLS(t, z).fit().fittedvalues
    second = OLS(y, first).fit()
    value, degrees = second.params[0], len(y) - table["x"].n_unique() - 1
    half = 1.96 * np.sqrt(np.square(y - value * t).sum() / degrees / (first @ first))
    return value, value - half, value + half


def doubly_robust(table, x):
    """AIPW from a logistic regression, and a linear one in each arm, on some terms."""
    t, y, x = table["t"].to_numpy(), table["y"].to_numpy(), np.column_stack([x, np.ones(len(x))])
    e = Logit(t, x).fit(disp=False).predict()
    treated, others = (OLS(y[t == arm], x[t == arm]).fit().predict(x) for arm in (1, 0))
    parts = treated - others + t * (y - treated) / e - (1 - t) * (y - others) / (1 - e)
    return regression(parts, [])
