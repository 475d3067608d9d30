"""What is explained for each kind of target. An `Approach` names one of these as its `explain`."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
import polars as pl

from advisor_runtime.model_selection.selection import Model

from .attribution import IDENTITY, LOG, LOGIT, SOFTMAX, Attributor, Link
from .background import Background
from .models import Against
from .reasons import Contributions, Explainer


class Shipped(Protocol):
    """What turns a model's predictions into the columns of `predict`."""

    @property
    def model(self) -> Model: ...


class ShippedClassifier(Shipped, Protocol):
    """One that names its classes."""

    @property
    def classes(self) -> Sequence[str]: ...


def binary(shipped: Shipped, background: Background, scale: str = "logit(score)") -> Explainer:
    """The log-odds of a yes."""
    return mean_output(_attributor(shipped.model, background, LOGIT), scale)


def ordinal(shipped: Shipped, background: Background) -> Explainer:
    """The log-odds of lying above a step, averaged over the steps."""
    return mean_output(_attributor(shipped.model, background, LOGIT), "mean logit(above a step)")


def multiclass(shipped: Shipped, background: Background) -> Explainer:
    """The log-odds of the predicted class, against all the others together."""
    attributor = Against(background, SOFTMAX).attributor(shipped.model)
    return _likeliest(lambda rows: attributor(rows).on(LOGIT), "logit(score)")


def multilabel(shipped: ShippedClassifier, background: Background) -> Explainer:
    """The log-odds of each row's likeliest label."""
    attributor = _attributor(shipped.model, background, LOGIT)
    return _likeliest(attributor, "logit(probability)", pl.Series("reasons_for", shipped.classes))


def regression(shipped: Shipped, background: Background) -> Explainer:
    """The prediction, or its logarithm for a model whose inputs multiply it."""
    attributor = Against(background).attributor(shipped.model)
    if attributor(background.typical).link == LOG:
        return mean_output(attributor, "log(prediction)")
    return mean_output(lambda rows: attributor(rows).on(IDENTITY), "prediction")


def count(shipped: Shipped, background: Background) -> Explainer:
    """The logarithm of the expected count."""
    return mean_output(_attributor(shipped.model, background, LOG), "log(prediction)")


def ranking(shipped: Shipped, background: Background) -> Explainer:
    """The score that a list is sorted by."""
    return mean_output(_attributor(shipped.model, background, IDENTITY), "score")


def _attributor(model: Model, background: Background, link: Link) -> Attributor:
    attributor = Against(background, link).attributor(model)
    return lambda rows: attributor(rows).on(link)


def mean_output(attributor: Attributor, scale: str) -> Explainer:
    """Explain a model's only output, or the mean of several."""

    def explain(rows: pl.DataFrame) -> Contributions:
        found = attributor(rows)
        return Contributions(found.parts.mean(axis=2), np.full(len(rows), found.base.mean()), scale)

    return explain


def _likeliest(attributor: Attributor, scale: str, labels: pl.Series | None = None) -> Explainer:
    def explain(rows: pl.DataFrame) -> Contributions:
        found = attributor(rows)
        best = found.total.argmax(axis=1)
        label = None if labels is None else labels.gather(best)
        return Contributions(
            found.parts[np.arange(len(rows)), :, best], found.base[best], scale, label
        )

    return explain
