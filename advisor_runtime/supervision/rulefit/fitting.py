"""RuleFit: grow rules from trees, join them with the experts', and thin them with a lasso."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

import numpy as np
import polars as pl

from advisor_runtime.data.dataset import Encoder, Style
from advisor_runtime.data.random_subsets import at_most
from advisor_runtime.explanation.attribution import IDENTITY, LOG, LOGIT, Attribution, Attributor
from advisor_runtime.explanation.models import Against
from advisor_runtime.model_selection.candidate import CVEstimator
from advisor_runtime.model_selection.objective import Calibrated
from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.tasks.classification.objectives import PlattScaling
from advisor_runtime.utils.arrays import Floats

from .lasso import FAMILIES, Lasso
from .terms import ExpertRule, ExpertTerm, Inputs, Line, Term, TreeRules, distinct_rules, lines

STRENGTHS = 0.72 ** np.arange(16)  # as shares of the strength that keeps no penalised term
MAX_ROWS = 30_000  # a few dozen weights gain nothing from more


@dataclass(frozen=True)
class RuleList:
    """An intercept, plus a weight for each term."""

    encoder: Encoder
    stated: list[ExpertTerm]
    family: str
    terms: list[Term]
    authors: list[ExpertTerm | None]  # None for a term from the data
    intercept: float
    weights: Floats

    def values(self, table: pl.DataFrame) -> Floats:
        """A column for each term."""
        return _matrix(self.terms, Inputs.of(table, self.encoder, self.stated))

    def predict(self, table: pl.DataFrame) -> Floats:
        return FAMILIES[self.family].mean(self.intercept + self.values(table) @ self.weights)

    def attributor(self, against: Against) -> Attributor:
        """A rule's part is shared equally among the columns that it tests."""
        names, usual = against.background.columns, against.background.rows
        shares = np.zeros((len(self.terms), len(names)))
        for at, term in enumerate(self.terms):
            places = [names.index(name) for name in self._columns_of(term)]
            shares[at, places] = self.weights[at] / len(places)
        centre = self.values(usual).mean(axis=0)
        base = np.array([self.intercept + centre @ self.weights])
        link = {"binary": LOGIT, "poisson": LOG}.get(self.family, IDENTITY)
        return lambda rows: Attribution(
            ((self.values(rows) - centre) @ shares)[..., None], base, link
        )

    def _columns_of(self, term: Term) -> set[str]:
        if isinstance(term, ExpertRule):
            what = self.stated[term.at].what
            return (
                {what}
                if isinstance(what, str)
                else {c.column for a in what.alternatives for c in a}
            )
        inputs = [term.column] if isinstance(term, Line) else [at for at, _, _ in term.tests]
        return {self.encoder.sources[at] for at in inputs}


def _matrix(terms: list[Term], inputs: Inputs) -> Floats:
    matrix = np.empty((len(inputs.encoded), len(terms)), order="F")
    for at, term in enumerate(terms):
        matrix[:, at] = term(inputs)
    return matrix


class RuleFit(CVEstimator):
    """A sparse list of rules and straight lines. Each inner fold grows rules of its own.

    The lasso's penalty factor is 1 for a term from the data, `optional_penalty` for an optional
    one of the `experts`, and 0 for a confirmatory one. A line's is times `linear_penalty`.
    """

    default_style = "ordinal"
    needs_labels = False  # the report needs a list, even one of no terms

    def __init__(
        self,
        rules: TreeRules,
        experts: Sequence[ExpertTerm] = (),
        max_terms: int = 30,
        optional_penalty: float = 0.5,
        linear_penalty: float = 0.5,
    ) -> None:
        self.rules, self.experts, self.max_terms = rules, experts, max_terms
        self.optional_penalty, self.linear_penalty = optional_penalty, linear_penalty

    def fit_cv(self, training: TrainingSet, style: Style) -> FittedCandidate:
        if style != self.default_style:
            raise ValueError('Rules read columns as they are: give it TableEncoder("ordinal").')
        return _Fit(self, training).best()


class _Fit:
    """One RuleFit on one training set. Side 0 is all its rows, and the rest its inner folds'."""

    def __init__(self, method: RuleFit, training: TrainingSet) -> None:
        self.method, self.training, self.stated = method, training, list(method.experts)
        self.encoder = training.encoded("ordinal")[0]
        self.inputs = Inputs.of(training.data.table, self.encoder, self.stated)
        self.family, y, seed = training.objective.kind, training.y, training.settings.seed
        # Weights are found for a target of unit spread, so that one ridge suits any.
        self.unit = (y.std() or 1) if self.family == "regression" else 1
        sides = [np.arange(len(y)), *(fold.train for fold in training.folds)]
        self.sides = [at_most(rows, MAX_ROWS, seed) for rows in sides]
        how = self.encoder.categorical, training.objective.boosting, seed
        self.grown = training.shared(
            method.rules,
            lambda: [method.rules.grow(self.inputs.encoded[at], y[at], *how) for at in self.sides],
        )

    def best(self) -> FittedCandidate:
        """The list at the strength that the inner folds favour."""
        training = self.training
        found, lasso = self._terms(0)
        strengths = lasso.strongest() * STRENGTHS
        fixed = lasso.factors[1:] == 0
        room = max(self.method.max_terms - fixed.sum(), 0)
        fits = lasso.path(strengths * 1.001)
        path = list(takewhile(lambda w: np.count_nonzero(w[1:][~fixed]) <= room, fits))
        parts = [self._held_out(at, strengths[: len(path)]) for at in range(len(training.folds))]
        raw = np.concatenate(parts, axis=1)
        adjusts = [training.objective.calibration(training.inner_y, each) for each in raw]
        out_of_fold = [adjust(each) for adjust, each in zip(adjusts, raw, strict=True)]
        best = int(np.argmin([training.loss(each) for each in out_of_fold]))

        weights, adjust = path[best] * self.unit, adjusts[best]
        if isinstance(adjust, PlattScaling):  # folded in, so that the printed model is the model
            weights = adjust.slope * weights
            weights[0] += adjust.shift
            adjust = np.asarray
        used = np.flatnonzero(fixed | (weights[1:] != 0))
        kept = [found[at][0] for at in used], [found[at][1] for at in used]
        model = RuleList(
            self.encoder, self.stated, self.family, *kept, weights[0], weights[1:][used]
        )
        listed = FittedCandidate("", model, out_of_fold[best])
        return FittedCandidate(
            "", Calibrated(model, adjust), out_of_fold[best], uncalibrated=listed
        )

    def _terms(self, side: int) -> tuple[list[tuple[Term, ExpertTerm | None]], Lasso]:
        rows, method = self.sides[side], self.method
        inputs, names = self.inputs.take(rows), self.encoder.names
        linear = lines(inputs.encoded, self.encoder.categorical)
        found: list[tuple[Term, ExpertTerm | None]] = [
            (linear[names.index(each.what)] if isinstance(each.what, str) else ExpertRule(at), each)
            for at, each in enumerate(self.stated)
        ]
        theirs = [term for term, _ in found]
        taken = [term(inputs) for term in theirs if isinstance(term, ExpertRule)]
        grown = distinct_rules(self.grown[side], inputs, taken, method.rules.min_support)
        found += [(line, None) for line in linear.values() if line not in theirs]
        found += [(rule, None) for rule in grown]
        penalty = {"confirmatory": 0, "optional": method.optional_penalty}
        factors = np.array([penalty[by.origin] if by else 1 for _, by in found], dtype=float)
        factors[[isinstance(term, Line) for term, _ in found]] *= method.linear_penalty
        x = _matrix([term for term, _ in found], inputs)
        return found, Lasso(x, self.training.y[rows] / self.unit, factors, FAMILIES[self.family])

    def _held_out(self, fold: int, strengths: Floats) -> Floats:
        """A row of predictions for an inner fold's test rows, for each strength."""
        found, lasso = self._terms(fold + 1)
        path = np.array(list(lasso.path(strengths))) * self.unit
        used = np.flatnonzero(path[:, 1:].any(axis=0))
        test = self.inputs.take(self.training.folds[fold].test)
        x = _matrix([found[at][0] for at in used], test)
        return FAMILIES[self.family].mean(path[:, :1] + path[:, 1:][:, used] @ x.T)
