"""A fitted linear model as an equation in the data's own units, with its calibration."""

from dataclasses import dataclass, field, replace

import numpy as np
import polars as pl
from scipy.special import expit, logit, softmax

from advisor_runtime.features.imputation import ImputingEncoder
from advisor_runtime.features.table import BLANK, ColumnEncoder
from advisor_runtime.metrics.classification import EPSILON
from advisor_runtime.model_selection.objective import Adjust, Calibrated, EncodedModel
from advisor_runtime.model_selection.selection import Model
from advisor_runtime.models.linear import PoissonRidge, TweedieRidge
from advisor_runtime.tasks.classification.objectives import PlattScaling, TemperatureScaling
from advisor_runtime.tasks.regression.objectives import AtLeast, Relevelled
from advisor_runtime.tasks.supervised.task import Stacked
from advisor_runtime.tasks.survival.cox import LIMIT
from advisor_runtime.tasks.survival.objective import SurvivalCurves
from advisor_runtime.utils.arrays import Floats

LINKS = {"binary": "logit", "multiclass": "softmax", "cox": "cox"}


@dataclass(frozen=True)
class Equation:
    """Weights have a row for each of the encoder's columns, and a last one for the intercept."""

    encoder: ColumnEncoder
    link: str  # "logit", "softmax", "cox", "log" or "identity"
    weights: Floats  # a column for each linear predictor
    if_blank: dict[int, Floats] = field(default_factory=dict)  # added where that column is 1
    low: float = -np.inf  # the linear predictor is kept between these
    high: float = np.inf
    power: float = 1.0  # of temperature scaling

    def scaled(self, slope: float, shift: float, limit: float) -> "Equation":
        """With the linear predictor kept within a limit, then stretched and shifted."""
        weights = slope * self.weights
        weights[-1] += shift
        low, high = (slope * end + shift for end in np.clip([self.low, self.high], -limit, limit))
        extra = {flag: slope * each for flag, each in self.if_blank.items()}
        return replace(self, weights=weights, if_blank=extra, low=low, high=high)

    def predict(self, table: pl.DataFrame) -> Floats:
        """What the model's own `predict` should give, as a matrix."""
        x = np.column_stack([self.encoder.transform(table), np.ones(len(table))])
        total = x @ self.weights + sum(x[:, [at]] * (x @ w) for at, w in self.if_blank.items())
        total = total.clip(self.low, self.high)
        if self.link == "softmax":
            return TemperatureScaling(self.power)(softmax(total, axis=1))
        return np.asarray({"logit": expit, "log": np.exp}.get(self.link, np.asarray)(total))

    def in_units(self, weights: Floats) -> Floats:
        """Weights for unscaled numbers, and for levels against the commonest.

        They gain a row for each category, before the intercept: that of any other value.
        """
        encoder, own = self.encoder, weights.copy()
        numbers = slice(len(encoder.spread))
        own[numbers] /= encoder.spread[:, None]
        own[-1] -= encoder.mean @ own[numbers]
        others = np.zeros((len(encoder.levels), own.shape[1]))
        references = reference_columns(encoder)
        for at, (name, places) in enumerate(encoder.level_columns.items()):
            if name in references:
                others[at] = -own[references[name]]
                own[places] += others[at]
        return np.vstack([own[:-1], others, own[-1] - others.sum(axis=0)])


def reference_columns(encoder: ColumnEncoder) -> dict[str, int]:
    """The column of each category's commonest level, blanks aside."""
    found: dict[str, int] = {}
    for name, places in encoder.level_columns.items():
        for at, level in zip(places, encoder.levels[name], strict=True):
            if level != BLANK:
                found.setdefault(name, int(at))
    return found


def equations(model: Model, rows: pl.DataFrame) -> list[Equation]:
    """One for each of a model's parts. None unless they give just what it does for some rows."""
    if not (found := _read(model)):
        return []
    ours = np.hstack([equation.predict(rows) for equation in found])
    theirs = model.predict(rows).reshape(len(rows), -1)
    return found if ours.shape == theirs.shape and np.allclose(ours, theirs, 1e-6, 1e-9) else []


def _read(model: Model) -> list[Equation]:
    match model:
        case EncodedModel() if equation := _uncalibrated(model):
            return [equation]
        case Stacked(parts):
            return [equation for part in parts for equation in _read(part)]
        case SurvivalCurves(inner, slope):
            stretched = (each.scaled(slope, 0, np.inf) for each in _read(inner))
            return [replace(each, low=-LIMIT, high=LIMIT) for each in stretched]
        case Calibrated(inner, adjust):
            return [_adjusted(each, adjust) for each in _read(inner)]
    return []


def _adjusted(inner: Equation, adjust: Adjust) -> Equation:
    match adjust:
        case PlattScaling(slope, shift):
            return inner.scaled(slope, shift, logit(1 - EPSILON))
        case TemperatureScaling(power):
            return replace(inner, power=inner.power * power)
        case AtLeast(floor) if inner.link == "identity":
            return replace(inner, low=floor)
        case AtLeast(floor) if floor > 0:
            return replace(inner, low=float(np.log(floor)))
        case Relevelled(factor, shift) if factor > 0 and inner.link == "identity":
            return inner.scaled(factor, shift, np.inf)
        case Relevelled(factor) if factor > 0:
            return inner.scaled(1, np.log(factor), np.inf)
    return inner


def _uncalibrated(model: EncodedModel) -> Equation | None:
    encoder, estimator, fitted = model.encoder, model.estimator, vars(model.estimator)
    plain = encoder.plain if isinstance(encoder, ImputingEncoder) else encoder
    if not isinstance(plain, ColumnEncoder) or plain.style not in ("onehot", "dense"):
        return None
    if not isinstance(fitted.get("coef_"), np.ndarray):
        return None
    coefficients = np.atleast_2d(fitted["coef_"]).T
    if len(coefficients) != len(encoder.names):
        return None
    weights = np.zeros((len(plain.names) + 1, coefficients.shape[1]))
    weights[encoder.kept if isinstance(encoder, ImputingEncoder) else slice(-1)] = coefficients
    weights[-1] = fitted.get("intercept_", 0) - fitted.get("offset_", 0)
    extra = _if_blank(encoder, weights) if isinstance(encoder, ImputingEncoder) else {}
    equation = Equation(plain, LINKS.get(model.objective.kind, "identity"), weights, extra)
    if isinstance(estimator, PoissonRidge):
        return replace(equation, link="log", high=estimator.intercept_ + estimator.REACH)
    if isinstance(estimator, TweedieRidge):
        return replace(equation, link="log", high=estimator.ceiling_)
    return equation


def _if_blank(encoder: ImputingEncoder, weights: Floats) -> dict[int, Floats]:
    """What each imputed value adds, over the median that the main equation has in its place."""
    plain, extra = encoder.plain, {}
    medians = np.zeros(len(weights))
    medians[: len(plain.spread)] = (plain.median - plain.mean) / plain.spread
    for gap, fill in zip(encoder.gaps, encoder.weights, strict=True):
        extra[gap.flag] = fill @ weights[gap.columns]
        extra[gap.flag][-1] -= medians[gap.columns] @ weights[gap.columns]
    return extra
