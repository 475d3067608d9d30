"""What `train` does."""

from advisor_runtime import Data, Result, nested_cv
from advisor_runtime.model_selection.settings import SupervisedSettings

from ..binary.evaluation import report, task
from ..classifiers.models import candidates


def train(data: Data, settings: SupervisedSettings) -> Result:
    """Inner folds tune, calibrate and select. Outer folds, split as in spec.yaml, only score."""
    return report(nested_cv(task(data, settings), candidates(settings.seed)))
