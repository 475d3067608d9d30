"""The three stages: grow rules, join them with the experts', and thin them with a lasso."""

from dataclasses import dataclass
from itertools import takewhile

import numpy as np
import polars as pl
from pydantic import Field

from advisor_runtime.data.dataset import Encoder
from advisor_runtime.data.random_subsets import at_most
from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.tasks.supervised import settings as supervised
from advisor_runtime.tasks.supervised.models import Calibrated, TrainingSet
from advisor_runtime.tasks.supervised.probabilities import Platt
from advisor_runtime.utils.arrays import Floats, Ints

from .lasso import FAMILIES, Lasso
from .terms import ExpertRule, Inputs, Line, Stated, Term, distinct_rules, grow_rules, lines

STRENGTHS = 0.72 ** np.arange(16)  # as shares of the strength that keeps no penalised term
LINE_FACTOR = 0.5  # one straight line reads more easily than the steps that would mimic it
MAX_ROWS = 30_000  # a few dozen weights gain nothing from more


class Settings(supervised.Settings):
    """Penalty factors are 0 for confirmatory terms, `optional_penalty`, and 1 for the data's."""

    max_terms: int = Field(30, ge=1, le=200)
    optional_penalty: float = Field(0.5, ge=0.01, le=1)


@dataclass(frozen=True)
class RuleList:
    """An intercept, plus a weight for each term."""

    encoder: Encoder
    stated: list[Stated]
    family: str
    terms: list[Term]
    authors: list[Stated | None]  # None for a term from the data
    intercept: float
    weights: Floats

    def values(self, table: pl.DataFrame) -> Floats:
        """A column for each term."""
        return _matrix(self.terms, Inputs.of(table, self.encoder, self.stated))

    def predict(self, table: pl.DataFrame) -> Floats:
        return FAMILIES[self.family].mean(self.intercept + self.values(table) @ self.weights)


def _matrix(terms: list[Term], inputs: Inputs) -> Floats:
    matrix = np.empty((len(inputs.encoded), len(terms)), order="F")
    for at, term in enumerate(terms):
        matrix[:, at] = term(inputs)
    return matrix


class RuleFit:
    """Rule lists for one set of training rows. Each inner fold grows rules of its own."""

    def __init__(self, t: TrainingSet, settings: Settings, stated: list[Stated]) -> None:
        self.t, self.settings, self.stated = t, settings, stated
        self.encoder = t.data.encoder("ordinal")
        self.inputs = Inputs.of(t.data.table, self.encoder, stated)
        self.family = t.objective.boosting["objective"]
        # Weights are found for a target of unit spread, so that one ridge suits any.
        self.unit = (t.y.std() or 1) if self.family == "regression" else 1
        sides = [np.arange(len(t.y)), *(fold.train for fold in t.folds)]
        self.sides = [at_most(rows, MAX_ROWS, settings.seed) for rows in sides]
        self.grown = [
            grow_rules(
                self.inputs.encoded[rows],
                t.y[rows],
                self.encoder.categorical,
                t.objective.boosting,
                settings.seed,
            )
            for rows in self.sides
        ]

    def rung(self, name: str, about: str, experts: bool) -> FittedCandidate:
        """Fit with or without the experts, at the strength that the inner folds favour."""
        t = self.t
        authors, lasso = self._candidates(0, experts)
        terms = [term for term, _ in authors]
        strengths = lasso.strongest() * STRENGTHS
        fixed = lasso.factors[1:] == 0
        room = max(self.settings.max_terms - fixed.sum(), 0)
        fits = lasso.path(strengths * 1.001)
        path = list(takewhile(lambda w: np.count_nonzero(w[1:][~fixed]) <= room, fits))
        parts = [self._held_out(at, experts, strengths[: len(path)]) for at in range(len(t.folds))]
        inners = list(np.concatenate(parts, axis=1))
        adjusts = [t.objective.calibration(t.inner_y, inner) for inner in inners]
        best = np.argmin([t.loss(adjust(i)) for adjust, i in zip(adjusts, inners, strict=True)])

        weights, adjust = path[best] * self.unit, adjusts[best]
        if isinstance(adjust, Platt):  # folded in, so that the printed model is the model
            weights = adjust.slope * weights + adjust.shift * (np.arange(len(weights)) == 0)
        used = np.flatnonzero(fixed | (weights[1:] != 0))
        kept = [terms[at] for at in used], [authors[at][1] for at in used]
        model = RuleList(
            self.encoder, self.stated, self.family, *kept, weights[0], weights[1:][used]
        )
        rest = np.asarray if isinstance(adjust, Platt) else adjust
        return FittedCandidate(name, Calibrated(model, rest), adjust(inners[best]), about=about)

    def _candidates(
        self, side: int, experts: bool
    ) -> tuple[list[tuple[Term, Stated | None]], Lasso]:
        rows: Ints = self.sides[side]
        inputs, names = self.inputs.take(rows), self.encoder.names
        linear = lines(inputs.encoded, self.encoder.categorical)
        found: list[tuple[Term, Stated | None]] = [
            (linear[names.index(each.what)] if isinstance(each.what, str) else ExpertRule(at), each)
            for at, each in enumerate(self.stated if experts else [])
        ]
        theirs = [term for term, _ in found]
        taken = [term(inputs) for term in theirs if isinstance(term, ExpertRule)]
        found += [(line, None) for line in linear.values() if line not in theirs]
        found += [(rule, None) for rule in distinct_rules(self.grown[side], inputs, taken)]
        penalty = {"confirmatory": 0, "optional": self.settings.optional_penalty}
        factors = np.array([penalty[by.origin] if by else 1.0 for _, by in found])
        factors[[isinstance(term, Line) for term, _ in found]] *= LINE_FACTOR
        x = _matrix([term for term, _ in found], inputs)
        return found, Lasso(x, self.t.y[rows] / self.unit, factors, FAMILIES[self.family])

    def _held_out(self, fold: int, experts: bool, strengths: Floats) -> Floats:
        """A row of predictions for an inner fold's test rows, for each strength."""
        found, lasso = self._candidates(fold + 1, experts)
        path = np.array(list(lasso.path(strengths))) * self.unit
        used = np.flatnonzero(path[:, 1:].any(axis=0))
        x = _matrix([found[at][0] for at in used], self.inputs.take(self.t.folds[fold].test))
        return FAMILIES[self.family].mean(path[:, :1] + path[:, 1:][:, used] @ x.T)
