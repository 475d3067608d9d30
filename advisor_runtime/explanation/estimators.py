"""Attribution from the insides of an estimator, where it is linear or made of trees."""

from typing import Any

import numpy as np
import polars as pl
from scipy import sparse
from sklearn.base import OneToOneFeatureMixin
from sklearn.pipeline import Pipeline

from advisor_runtime.features.encoder import TableEncoder
from advisor_runtime.model_selection.candidate import FeatureFrame
from advisor_runtime.model_selection.objective import EncodedModel
from advisor_runtime.models.linear import Screening
from advisor_runtime.utils.arrays import Floats, Ints

from . import tree_paths
from .attribution import IDENTITY, LOG, LOGIT, SOFTMAX, Attribution, Attributor, Link
from .background import Background
from .tree_paths import Parts

SATURATED = 15  # log-odds, beyond which a probability has too few digits to give them back


def from_insides(model: EncodedModel, background: Background) -> Attributor | None:
    """None, unless what is read from the estimator reproduces its predictions on some link."""
    *steps, last = _steps(model.estimator)
    sources = _sources(model, steps, background.columns)
    if sources is None:
        return None

    def encoded(rows: pl.DataFrame) -> Any:
        x = model.encoder.transform(rows)
        for step in steps:
            x = step.transform(x)
        return x.tocsr() if sparse.issparse(x) else np.asarray(x)

    def output(x: Any) -> Floats:
        return model.objective.output(last, x).reshape(x.shape[0], -1)

    usual, count = encoded(background.rows), len(background.columns)
    if usual.shape[1] != len(sources):
        return None
    trees = _trees(last, sources, count)
    if not (raw := trees or _linear(last, sources, count, usual)):
        return None
    predicted = output(usual)

    def parts(x: Any, link: Link) -> Floats:
        found = raw(x)[:, :, -predicted.shape[1] :]  # of a yes and a no, only the yes
        if link != SOFTMAX:
            return found
        if found.shape[2] == 1:  # two classes share one row of weights
            found = np.dstack([np.zeros_like(found), found])
        return np.asarray(found - found.mean(axis=2, keepdims=True))

    for link in [IDENTITY, LOGIT, LOG] if predicted.shape[1] == 1 else [IDENTITY, SOFTMAX]:
        sums, wanted = parts(usual, link).sum(axis=1), link.of(predicted)
        exact = np.abs(wanted).max(axis=1) < (SATURATED if link in (LOGIT, SOFTMAX) else np.inf)
        if sums.shape != wanted.shape or exact.sum() < min(3, len(exact)):
            continue
        rest = (wanted - sums)[exact]
        base = np.median(rest, axis=0)
        # A cap on the predictions may bend a few rows, and a wrong link bends them all.
        if np.quantile(np.abs(rest - base), 0.8) <= 1e-7 * np.abs(sums).max() + 1e-12:
            break
    else:
        return None

    def attribute(rows: pl.DataFrame) -> Attribution:
        x = encoded(rows)
        found = Attribution(parts(x, link), base, link)
        return found if trees or link in (LOGIT, SOFTMAX) else found.settled(link.of(output(x)))

    return attribute


def _steps(estimator: Any) -> list[Any]:
    if not isinstance(estimator, Pipeline):
        return [estimator]
    given = (step for _, step in estimator.steps if step not in (None, "passthrough"))
    return [each for step in given for each in _steps(step)]


def _sources(model: EncodedModel, steps: list[Any], columns: list[str]) -> Ints | None:
    """The place of the column behind each input of the last step, if no step mixes columns."""
    encoder, names = model.encoder, list(model.encoder.sources)
    own = dict(zip(encoder.names, names, strict=True)) if isinstance(encoder, FeatureFrame) else {}
    for at, step in enumerate(steps):
        if isinstance(step, TableEncoder) and not at:
            names = [own.get(name, name) for name in step.encoder_.sources]
        elif isinstance(step, Screening):
            names = [names[kept] for kept in step.columns_]
        elif hasattr(step, "get_support"):
            names = [names[kept] for kept in step.get_support(indices=True)]
        elif not _scales_each_column(step):
            return None
    places = {name: at for at, name in enumerate(columns)}
    return np.array([places[name] for name in names]) if places.keys() >= set(names) else None


def _scales_each_column(step: Any) -> bool:
    """A normaliser also keeps its columns, but divides each by all the others."""
    return isinstance(step, OneToOneFeatureMixin) and not hasattr(step, "norm")


def _trees(estimator: Any, sources: Ints, columns: int) -> Parts | None:
    if hasattr(booster := getattr(estimator, "booster_", None), "model_to_string"):
        return tree_paths.of_lightgbm(booster, sources, columns)
    members = getattr(estimator, "trees_", getattr(estimator, "estimators_", [estimator]))
    whole_rows = not hasattr(estimator, "estimators_features_")  # bagging renumbers the columns
    if whole_rows and all(hasattr(member, "tree_") for member in members):
        return tree_paths.of_forest(members, sources, columns)
    return None


def _linear(estimator: Any, sources: Ints, columns: int, usual: Any) -> Parts | None:
    coefficients = getattr(estimator, "coef_", None)
    if not isinstance(coefficients, np.ndarray) or coefficients.shape[-1] != len(sources):
        return None
    return linear_parts(np.atleast_2d(coefficients).T, sources, columns, usual)


def linear_parts(weights: Floats, sources: Ints, columns: int, usual: Any) -> Parts:
    """Each column's terms, less their mean over the `usual` rows. `weights` is input by output."""
    inputs, outputs = weights.shape
    places = (sources[:, None] * outputs + np.arange(outputs)).ravel()
    grouped = sparse.csr_array(
        (weights.ravel(), (np.repeat(np.arange(inputs), outputs), places)),
        shape=(inputs, columns * outputs),
    )

    def terms(x: Any) -> Floats:
        sums = x @ grouped
        sums = sums.toarray() if sparse.issparse(sums) else sums
        return np.reshape(sums, (x.shape[0], columns, outputs))

    centre = terms(usual).mean(axis=0)
    return lambda x: terms(x) - centre
