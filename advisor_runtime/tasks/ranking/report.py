"""What is particular to ranking in the report: its lists, and how to read NDCG."""

import numpy as np

from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.reporting.result import Evidence
from advisor_runtime.tasks.supervised.coefficients import coefficient_table
from advisor_runtime.utils.arrays import Floats

from .lists import LIST, RELEVANCE, is_graded
from .task import Ranking


def about_ndcg(cv: CrossValidation[Ranking]) -> Evidence:
    """How to read it, and which gain it gives a row."""
    task, settings = cv.task, cv.task.settings
    graded = is_graded(task.y[:, RELEVANCE])
    worth = (
        "Each grade doubles a row's worth" if graded else f"A row is worth its {settings.target[0]}"
    )
    says = (
        f"An NDCG of 1 would mean that the top {settings.top} of every list were the best rows, in "
        f"the best order. {worth}. Short lists score high in any order, so look at the lead over "
        "guessing."
    )
    return Evidence(verdict=[says])


def about_lists(cv: CrossValidation[Ranking]) -> Evidence:
    """Which lists and rows were not scored."""
    task, settings = cv.task, cv.task.settings
    lists = task.data.table[settings.query].n_unique()
    facts = {"rows_read": task.rows_read, "lists": lists, "top": settings.top}
    return Evidence(verdict=task.notes, facts=facts)


def coefficients(cv: CrossValidation[Ranking]) -> Evidence:
    """Write the model out, if what ships is interpretable and has `coef_`."""
    return coefficient_table(cv, "a row's score", ["Weight"])


def list_losses(cv: CrossValidation[Ranking]) -> Floats:
    """For each test row, what the NDCG of its whole list falls short of 1."""
    lists = np.unique(cv.y[:, LIST], return_inverse=True)[1]
    return np.asarray(np.bincount(lists, cv.losses()).clip(0)[lists], dtype=float)
