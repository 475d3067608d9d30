"""What `train` does: propose clusters, test whether they are real, and describe them."""

from advisor_runtime import Data, Metric, Result
from advisor_runtime.tasks.clustering.curves import selection_curves
from advisor_runtime.tasks.clustering.metrics import ari, silhouette
from advisor_runtime.tasks.clustering.outcome import against_outcome
from advisor_runtime.tasks.clustering.report import cluster_profiles, number_of_clusters, validity
from advisor_runtime.tasks.clustering.representation import Points
from advisor_runtime.tasks.clustering.search import search_clusterings
from advisor_runtime.tasks.clustering.settings import Settings
from advisor_runtime.tasks.clustering.validity import Criteria
from advisor_runtime.tasks.unsupervised.rows import rows_used

from .models import candidates, representation

# Of the points and their labels. To add one: Metric.from_sklearn(calinski_harabasz_score).
METRICS: list[Metric] = [silhouette]
# Of the `target`, if there is one, and the labels: Metric.from_sklearn("v_measure_score").
OUTCOME_METRICS: list[Metric] = [ari]

# Any method cuts noise into clusters, so they count only if they pass all of these.
CRITERIA = Criteria(
    refits=20,  # each on two thirds of the rows
    min_jaccard=0.75,  # stability: every cluster's mean overlap with its refits
    max_fullness=0.75,  # density gap: held-out rows between two clusters, over the lower peak
    min_depth=2,  # and that gap's depth, in standard errors
    depth_beyond_doubt=4,  # unless all gaps are this deep, the gap statistic must agree
)


def train(data: Data, settings: Settings) -> Result:
    """The most clusters that pass are used. If none do, every row gets cluster 0."""
    points = Points(data, settings, representation())
    curves = selection_curves(points)  # BIC, elbow, silhouette and gap statistic for each k
    search = search_clusterings(points, curves, candidates, CRITERIA)
    return Result.of(
        search.model,
        [
            validity(search, METRICS),
            cluster_profiles(search),
            against_outcome(search, OUTCOME_METRICS),
            number_of_clusters(search),
            rows_used(len(points.rows), len(data)),
        ],
    )
