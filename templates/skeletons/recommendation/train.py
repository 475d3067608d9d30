"""What `train` does."""

from advisor_runtime import Data, Result, nested_cv
from advisor_runtime.tasks.recommendation.interactions import Settings
from advisor_runtime.tasks.recommendation.task import Recommendation

from .evaluation import metrics, report
from .models import candidates


def train(data: Data, settings: Settings) -> Result:
    """The latest training rows tune and select by NDCG. The periods after them only score.

    In a period, a model is shown the earlier half of each person's rows, and must find the rest.
    """
    task = Recommendation(data, settings, metrics(settings.top))
    return report(nested_cv(task, candidates(settings.seed)))
