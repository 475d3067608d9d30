"""External validation: a saved model on new rows, in the form that every analysis takes."""

from dataclasses import replace

import numpy as np

from advisor_runtime.utils.arrays import Ints

from . import splits
from .candidate import Candidate, Guess
from .cross_validation import CrossValidation
from .selection import FittedCandidate, Selection, one_standard_error
from .splits import Fold
from .task import EstimatorTask, Search
from .training_set import TrainingSet

NO_ROWS = np.arange(0)


def tested(task: EstimatorTask, fitted: list[FittedCandidate]) -> CrossValidation[EstimatorTask]:
    """The last of `fitted` is the model, and any before it are its baselines."""
    fit = Selection(fitted, fitted[-1])
    return _frozen(task, [Fold(NO_ROWS, np.arange(len(task.data)))], [fit], fit)


def recalibrated(
    task: EstimatorTask, fitted: list[FittedCandidate]
) -> CrossValidation[EstimatorTask]:
    """The model corrected on all the rows. Each is scored under a correction from the others."""
    predicted = task.predict(fitted[-1].model, task.data.table)

    def corrected(rows: Ints) -> Selection:
        data, everything = task.data.take(rows), [Fold(NO_ROWS, np.arange(len(rows)))]
        training = TrainingSet(
            data, task.y[rows], everything, task.objective, task.settings, data.take(NO_ROWS)
        )
        model, adjusted = task.objective.recalibrate(training, fitted[-1].model, predicted[rows])
        chosen = replace(fitted[-1], model=model, out_of_fold=adjusted)
        return Selection([*fitted[:-1], chosen], chosen, [training])

    folds = splits.outer_folds(task.data, task.settings, task.strata)
    final = corrected(np.arange(len(task.data)))
    task.settle(final)
    return _frozen(task, folds, [corrected(fold.train) for fold in folds], final)


def _frozen(
    task: EstimatorTask, folds: list[Fold], fits: list[Selection], final: Selection
) -> CrossValidation[EstimatorTask]:
    library = {each.name: Candidate(each.name, Guess()) for each in final.candidates}
    search = Search(list(library.values()), library, one_standard_error, [])
    return CrossValidation(task, search, folds, fits, final, frozen=True)
