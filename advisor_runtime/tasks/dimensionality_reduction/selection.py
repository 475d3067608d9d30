"""Model selection by cross-validated reconstruction error: how many components, and of what."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from sklearn.decomposition import PCA

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.random_subsets import at_most, sampled
from advisor_runtime.features.encoder import TableEncoder
from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.metrics.metric import Score
from advisor_runtime.model_selection.candidate import Candidate
from advisor_runtime.model_selection.comparison import Comparison
from advisor_runtime.model_selection.selection import FittedCandidate, one_standard_error
from advisor_runtime.model_selection.splits import Fold, outer_folds, resampling_units
from advisor_runtime.model_selection.task import shortlist
from advisor_runtime.tasks.unsupervised.candidates import untuned
from advisor_runtime.tasks.unsupervised.rows import folds_until, require_rows
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.blame import OwnerError
from advisor_runtime.utils.errors import InputError, notice

from .components import Columns, Components, Decomposition, PrincipalComponents
from .settings import Settings

HELD_OUT_ROWS = 2_000


@dataclass(frozen=True)
class Reducer:
    """The components, and how many of them a row is given."""

    components: Components
    count: int

    def predict(self, table: pl.DataFrame) -> Floats:
        return self.components.scores(table)[:, : self.count]

    def outputs(self, table: pl.DataFrame) -> pl.DataFrame:
        """Give each row its score on each component."""
        return pl.DataFrame({f"component_{at}": s for at, s in enumerate(self.predict(table).T, 1)})


class ReconstructionCurve:
    """The error of PCA on held-out rows, with 0, 1, 2... components."""

    def __init__(self, data: Data, settings: Settings, encoder: TableEncoder) -> None:
        self.settings, self.style, seed = settings, encoder.checked_style, settings.seed
        if self.style == "ordinal":
            raise OwnerError('TableEncoder("ordinal") is for trees. In models.py, use "onehot".')
        self.rows = rows = sampled(data, settings.fit_rows, seed)
        require_rows(len(rows), "find components in")
        self.pca = self._pca(rows, max(settings.max_components, settings.components or 0))
        most = len(self.pca.shares)
        if settings.components and settings.components > most:
            raise InputError(
                f"`components` is {settings.components}, but these rows and columns give at most "
                f"{most}. Lower it, or leave it out."
            )
        folds = folds_until(outer_folds(rows, settings), lambda at: len(at) >= HELD_OUT_ROWS / 2)
        self.folds = [Fold(fold.train, at_most(fold.test, HELD_OUT_ROWS, seed)) for fold in folds]
        errors = []
        for fold in self.folds:
            found = self._pca(rows.take(fold.train), most).errors(rows.table[fold.test])
            # Fewer rows may give fewer components than all the rows do.
            errors.append(found[:, :, np.arange(most + 1).clip(max=found.shape[2] - 1)])
            notice(f"Testing: {len(errors)} of {len(folds)} done")
        self.errors = np.concatenate(errors, axis=1)  # on hidden cells, then on whole rows
        tested = rows.take(np.concatenate([fold.test for fold in self.folds]))
        self.resampler = Resampler(resampling_units(tested, settings.split), seed)

    def _pca(self, rows: Data, most: int) -> PrincipalComponents:
        seed = self.settings.seed
        return PrincipalComponents.fit(*Columns.fit(rows, self.style, seed), most, seed)

    def fewest_components(self, negligible: float = 0.02) -> int:
        """The fewest whose error on hidden cells is within noise, or a trifle, of the least."""
        hidden = self.errors[0]
        behind = hidden - hidden[:, [hidden.mean(axis=0).argmin()]]
        noise = behind.std(axis=0) / np.sqrt(len(behind))
        slack = np.maximum(noise, negligible * behind[:, 0].mean())
        return max(int((behind.mean(axis=0) <= slack).argmax()), 1)

    def against_average(self, errors: Floats) -> Comparison:
        """Some errors of the held-out rows, against guessing each column's average."""
        return Comparison.by_loss(self.resampler, errors, self.errors[0, :, 0], "the average")


@dataclass(frozen=True)
class Reduction:
    """Each candidate's held-out errors with some number of components, and the one selected."""

    curve: ReconstructionCurve
    count: int
    errors: dict[str, Floats]  # on hidden cells, then on whole rows
    selected: Candidate
    model: Reducer

    def scores(self, name: str) -> dict[str, Score]:
        """The share of the error that a candidate saves."""
        rebuilt, kept = (self.curve.against_average(e).gain for e in self.errors[name])
        return {"explained_variance": kept, "hidden_cells_rebuilt": rebuilt}


def select_decomposition(
    curve: ReconstructionCurve, candidates: Callable[[int], Sequence[Candidate]], count: int
) -> Reduction:
    """Compare the candidates on the curve's held-out rows. Each is refit on all rows, too."""
    settings, most = curve.settings, len(curve.pca.shares)
    count = min(count, most)
    given = settings.components or min(max(count, 2), most)  # a map takes two
    named, final = untuned(candidates(count)), untuned(candidates(given))
    errors, fitted = {}, []
    for each in shortlist([*named.values()], settings, always=()):
        if type(each.estimator) is PCA and repr(each.estimator) == repr(PCA(count)):
            errors[each.name], model = curve.errors[:, :, count], Reducer(curve.pca, given)
        else:
            errors[each.name] = _held_out_errors(curve, each)
            components = _fit(curve, final[each.name], curve.rows)
            if len(components.shares) not in range(count, given + 1):
                raise OwnerError(
                    f'{each.place}: the candidate "{each.name}" gives {len(components.shares)} '
                    f"components, and is compared with others that give {count}. Pass it k."
                )
            model = Reducer(components, len(components.shares))
        fitted.append(FittedCandidate(each.name, model, errors[each.name][0], each.deployable))
    chosen = one_standard_error(fitted, np.asarray, curve.resampler.axes[0])
    assert isinstance(chosen.model, Reducer)
    return Reduction(curve, count, errors, named[chosen.name], chosen.model)


def _fit(curve: ReconstructionCurve, candidate: Candidate, rows: Data) -> Decomposition:
    columns, x = Columns.fit(rows, curve.style, curve.settings.seed)
    with candidate.blamed():
        return Decomposition.fit(columns, x, candidate.unfitted(curve.settings.seed))


def _held_out_errors(curve: ReconstructionCurve, candidate: Candidate) -> Floats:
    errors, rows = [], curve.rows
    for fold in curve.folds:
        fitted = _fit(curve, candidate, rows.take(fold.train))
        with candidate.blamed():
            errors.append(fitted.errors(rows.table[fold.test]))
    return np.concatenate(errors, axis=1)
