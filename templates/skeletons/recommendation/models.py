"""The candidate models. Each scores every item for a person, from what that person has liked.

To add a scikit-learn decomposition, wrap it: Reconstruction(TruncatedSVD(20)). For a model of your
own, subclass ItemScorer with `fit(training)` and `scores(likes)`, both on user-item matrices.
"""

from advisor_runtime import Candidate
from advisor_runtime.tasks.recommendation.models import (
    ImplicitALS,
    MostPopular,
    OwnHistory,
    ScoreAverage,
    Trending,
)


def candidates(seed: int) -> list[Candidate]:
    """Simplest first. A later one is selected only if it is better by over one standard error.

    To tune one, give it a grid, such as grid={"regularization": [10, 30, 100]}.
    """
    return [
        Candidate("popular", MostPopular(), description="one list of what most people liked"),
        # Compared only if spec.yaml names a `time`, as is the blend.
        Candidate(
            "trending",
            Trending(half_life=0.15),  # as a share of all likes
            description="one list of what most people liked lately",
        ),
        # Compared only if an item may be suggested again.
        Candidate(
            "own_history",
            OwnHistory(),
            description="what each person has liked most often, then what is trending",
        ),
        Candidate(
            "factors_small",
            ImplicitALS(factors=12, regularization=5.0, confidence=4.0, random_state=seed),
            description="a model of 12 shared tastes (matrix factorisation)",
        ),
        Candidate(
            "factors",
            ImplicitALS(factors=64, regularization=30.0, confidence=4.0, random_state=seed),
            description="a model of 64 shared tastes",
        ),
        Candidate(
            "blend",
            ScoreAverage(["factors", "trending"]),
            description="an average of the 64 tastes and what is trending",
        ),
    ]
