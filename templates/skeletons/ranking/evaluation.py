"""How the model is scored, and what its report shows."""

from advisor_runtime import CrossValidation, Metric, Result
from advisor_runtime.explanation.error_slices import error_slices
from advisor_runtime.explanation.partial_dependence import main_effects
from advisor_runtime.model_selection.importance import permutation_importance
from advisor_runtime.model_selection.performance import head_to_head, performance, scope
from advisor_runtime.model_selection.subgroups import by_subgroup
from advisor_runtime.tasks.ranking.metrics import ndcg_at
from advisor_runtime.tasks.ranking.report import about_lists, about_ndcg, coefficients, list_losses
from advisor_runtime.tasks.ranking.task import Ranker, Ranking


def metrics(top: int) -> list[Metric]:
    """The first is the headline. `top`, from spec.yaml, is how many places people look at.

    One of Metric.from_sklearn is given the relevance and the scores of all rows, whatever the list.
    """
    return [ndcg_at(top, name="ndcg"), ndcg_at(1)]


def report(cv: CrossValidation[Ranking]) -> Result:
    """Each list is scored by a model that saw none of its rows."""
    return Result.of(
        Ranker.of(cv.final),
        [
            performance(cv, guess="a random order"),
            about_ndcg(cv),
            head_to_head(cv, "lambdarank", rival="pointwise"),
            scope(cv),
            about_lists(cv),
            coefficients(cv),
            permutation_importance(cv, whole_units=True),
            main_effects(cv),
            error_slices(cv, list_losses(cv)),
            by_subgroup(cv),
        ],
    )
