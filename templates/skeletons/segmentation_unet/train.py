"""What `train` does."""

from advisor_runtime import Data, Result, nested_cv
from advisor_runtime.model_selection.performance import head_to_head
from advisor_runtime.tasks.segmentation.network import Settings

from ..segmentation.evaluation import report, task
from .models import candidates


def train(data: Data, settings: Settings) -> Result:
    """Held-out training pictures stop and select. Outer folds, as in spec.yaml, only score."""
    cv = nested_cv(task(data, settings), candidates(settings.flips))
    return report(cv).leading_with(head_to_head(cv, "unet", "pixels"))
