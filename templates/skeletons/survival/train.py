"""What `train` does."""

from advisor_runtime import Data, Result, nested_cv
from advisor_runtime.tasks.survival.settings import Settings

from .evaluation import report, task
from .models import candidates


def train(data: Data, settings: Settings) -> Result:
    """Inner folds tune, calibrate and select. Outer folds, split as in spec.yaml, only score."""
    return report(nested_cv(task(data, settings), candidates(settings.seed)))
