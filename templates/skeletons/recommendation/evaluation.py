"""How the suggestions are scored, and what the report shows."""

from advisor_runtime import CrossValidation, Metric, Result
from advisor_runtime.tasks.recommendation.metrics import hit_rate_at, ndcg_at, recall_at
from advisor_runtime.tasks.recommendation.report import (
    against,
    against_popular,
    catalogue_coverage,
    cold_start,
    scope,
)
from advisor_runtime.tasks.recommendation.task import Recommendation


def metrics(top: int) -> list[Metric]:
    """The first is the headline. `top`, from spec.yaml, is how many items each person is shown.

    To add one of your own: TopK.of("precision", top, lambda hits, wanted: hits.mean(axis=1)).
    """
    return [
        ndcg_at(top, name="ndcg"),
        recall_at(top, name="recall"),
        hit_rate_at(top, name="hit_rate"),
    ]


def report(cv: CrossValidation[Recommendation]) -> Result:
    """Each test picks from the whole catalogue, and not from a sample of it."""
    return Result.of(
        cv.model,
        [
            against_popular(cv),
            against(cv, "trending"),  # a fresh bestseller list is the stronger rival
            scope(cv),
            cold_start(cv),
            catalogue_coverage(cv),
        ],
        needs=cv.task.settings.keys,
    )
