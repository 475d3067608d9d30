"""What counts as similar, and the candidates. Any scikit-learn clusterer can join the list."""

from sklearn.cluster import KMeans

from advisor_runtime import Candidate
from advisor_runtime.tasks.clustering.curves import Curves
from advisor_runtime.tasks.clustering.estimators import JoinedMixture, Mixture, RelativeHDBSCAN
from advisor_runtime.tasks.clustering.representation import Representation


def representation() -> Representation:
    """Every candidate gets these points: scaled numbers and one-hot categories, with no blanks."""
    return Representation(
        max_dimensions=20,  # wider rows are cut to this many principal components
        reach=3,  # a long tail goes on a log scale beyond this many typical deviations
        blur=0.6,  # in steps of a category or a rating, or each value would be a cluster
    )


def candidates(k: int, curves: Curves) -> list[Candidate]:
    """Those that use `k` are tried with several numbers of clusters, and the others once.

    Where a clusterer has no `predict`, a new row joins its nearest clustered neighbour.
    """
    return [
        Candidate(
            "mixture",
            Mixture(k, curves.covariance_type(k)),
            description="fitting a bell shape to each (a Gaussian mixture)",
        ),
        Candidate(
            "k-means",
            KMeans(k, n_init=4),
            description="k-means, which gives each row its nearest centre",
        ),
        Candidate(
            "joined mixture",
            JoinedMixture(curves.k_by_bic, curves.covariance_type(curves.k_by_bic)),
            description="fitting bell shapes, and joining those that run together",
        ),
        Candidate(
            "density",
            RelativeHDBSCAN(min_share=0.05, min_samples=10),
            description="a search for crowded regions (HDBSCAN)",
        ),
    ]
