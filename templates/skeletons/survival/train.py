"""What `train` does."""

from advisor_runtime import Data, Result, nested_cv
from advisor_runtime.tasks.survival.settings import Settings
from advisor_runtime.tasks.survival.task import SurvivalAnalysis

from .evaluation import METRICS, report
from .models import candidates


def train(data: Data, settings: Settings) -> Result:
    """Inner folds tune, calibrate and select by Cox's partial likelihood. Outer ones only score."""
    task = SurvivalAnalysis(data, settings, METRICS)
    return report(nested_cv(task, candidates(settings.seed)))
