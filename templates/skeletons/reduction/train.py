"""What `train` does: choose the number of components on held-out rows, then fit on all rows."""

from advisor_runtime import Data, Result
from advisor_runtime.tasks.dimensionality_reduction.report import (
    component_map,
    loadings,
    number_of_components,
    variance_kept,
)
from advisor_runtime.tasks.dimensionality_reduction.selection import (
    ReconstructionCurve,
    select_decomposition,
)
from advisor_runtime.tasks.dimensionality_reduction.settings import Settings
from advisor_runtime.tasks.unsupervised.rows import rows_used

from .models import candidates, encoder


def train(data: Data, settings: Settings) -> Result:
    """Variance kept always rises, so the number goes by how well PCA rebuilds hidden cells."""
    curve = ReconstructionCurve(data, settings, encoder())
    # Further components are not worth under 2% of the best gain.
    k = settings.components or curve.fewest_components(negligible=0.02)
    reduction = select_decomposition(curve, candidates, k)
    return Result.of(
        reduction.model,
        [
            variance_kept(reduction),
            loadings(reduction),
            component_map(reduction),
            number_of_components(reduction),
            rows_used(len(curve.rows), len(data)),
        ],
    )
