"""A linear model that is fitted under multiple imputation."""

from dataclasses import replace
from functools import partial

import numpy as np

from advisor_runtime.data.dataset import Style
from advisor_runtime.features.imputation import ImputingEncoder, completed, gaps_of
from advisor_runtime.features.table import ColumnEncoder
from advisor_runtime.model_selection.candidate import Candidate, CVEstimator
from advisor_runtime.model_selection.objective import EncodedModel
from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.utils.arrays import Floats, Ints, Mask

MAX_COLUMNS = 300
POOLED = "coef_", "intercept_", "offset_"


class MultiplyImputed(CVEstimator):
    """The task's ridge model, fitted to several completed tables and averaged (Rubin's rules).

    Each inner fold draws its own tables, from its training rows. At prediction a blank takes its
    expected value given the rest of the row, and being blank is no evidence of the outcome.
    """

    def __init__(self, alpha: float = 3.0, imputations: int = 5) -> None:
        self.alpha, self.imputations = alpha, imputations

    def fit_cv(self, training: TrainingSet, style: Style) -> FittedCandidate:
        if self.imputations < 1:
            raise ValueError(f"`imputations` is {self.imputations}. Give 1 or more.")
        plain, _ = training.encoded("onehot")
        if not isinstance(plain, ColumnEncoder) or len(plain.names) > MAX_COLUMNS:
            return self._unimputed(training, "these inputs are too many to impute")
        if not gaps_of(plain):
            return self._unimputed(training, "there was no blank to impute")
        table, everyone = training.data.table, np.arange(len(training.y))
        out_of_fold = [
            self._fit(training, plain, at, fold.train).predict(table[fold.test])
            for at, fold in enumerate(training.folds)
        ]
        model = self._fit(training, plain, len(training.folds), everyone)
        return training.calibrated(model, np.concatenate(out_of_fold))

    def _unimputed(self, training: TrainingSet, why: str) -> FittedCandidate:
        fitted = Candidate("", training.objective.linear(self.alpha)).fit(training)
        return replace(fitted, description=f"a linear model ({why})")

    def _fit(
        self, training: TrainingSet, plain: ColumnEncoder, at: int, rows: Ints
    ) -> EncodedModel:
        objective, y, weights = training.objective, training.y[rows], training.weights(rows)
        draw = partial(self._draw, training, plain, rows)
        encoder, cells, draws = training.shared(("imputed", self.imputations, at), draw)
        x, fits = training.encoded("onehot")[1][np.ix_(rows, encoder.kept)], []
        for values in draws:
            x[cells] = values
            fits.append(objective.fit(objective.linear(self.alpha), x, y, weights))
        for name in vars(fits[0]).keys() & POOLED:
            setattr(fits[0], name, np.mean([getattr(fit, name) for fit in fits], axis=0))
        return EncodedModel(encoder, fits[0], objective)

    def _draw(
        self, training: TrainingSet, plain: ColumnEncoder, rows: Ints
    ) -> tuple[ImputingEncoder, Mask, list[Floats]]:
        """Only the cells that were drawn are kept, since every penalty reuses them."""
        encoder = ImputingEncoder(plain).fit(training.data.table[rows])
        x = training.encoded("onehot")[1][rows]
        cells = np.zeros(x.shape, dtype=bool)
        for gap in encoder.gaps:
            cells[np.ix_(x[:, gap.flag] == 1, gap.columns)] = True
        outcome = training.objective.as_columns(training.y[rows])
        tables = completed(x, encoder.gaps, outcome, self.imputations, training.settings.seed)
        return encoder, cells[:, encoder.kept], [table[cells] for table in tables]
