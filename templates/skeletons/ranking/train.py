"""What `train` does."""

from advisor_runtime import Data, Result, nested_cv
from advisor_runtime.tasks.ranking.lists import Settings
from advisor_runtime.tasks.ranking.task import Ranking

from .evaluation import metrics, report
from .models import candidates


def train(data: Data, settings: Settings) -> Result:
    """Inner folds tune and select by NDCG. Outer folds only score. All keep each list whole."""
    task = Ranking(data, settings, metrics(settings.top))
    return report(nested_cv(task, candidates(settings.seed)))
