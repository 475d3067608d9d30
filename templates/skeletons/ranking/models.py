"""The candidate models. Any scikit-learn regressor or pipeline can join the list.

It is fitted to the relevance, and each list is sorted by what it predicts. If its `fit` takes
`group`, as that of lightgbm.LGBMRanker does, it is also given the sizes of the lists.
"""

from sklearn.linear_model import Ridge

from advisor_runtime import Candidate, TableEncoder
from advisor_runtime.model_selection.candidate import Guess
from advisor_runtime.tasks.ranking.models import LambdaRank, PointwiseTrees


def candidates(seed: int) -> list[Candidate]:
    """Simplest first. A later one is selected only if it is better by over one standard error.

    With no encoder, a candidate gets imputed, scaled, one-hot columns. A `grid` is tried in full,
    and a `path` for as long as the out-of-fold NDCG rises.
    """
    return [
        Candidate("guess", Guess(), deployable=False),
        Candidate(
            "linear",
            Ridge(),
            grid={"alpha": [3000, 100, 3]},
            interpretable=True,
            description="a linear model that scores each row alone",
        ),
        Candidate(
            "pointwise",
            PointwiseTrees(),  # LightGBM, stopped early; give it params={...} of your own
            encoder=TableEncoder("ordinal"),
            description="boosted trees that score each row alone",
        ),
        Candidate(
            "lambdarank",
            LambdaRank(),
            encoder=TableEncoder("ordinal"),
            description="a model that learns from pairs within each list (LambdaRank)",
        ),
    ]
