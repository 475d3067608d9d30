"""What `train` does."""

from advisor_runtime import Data, Result, nested_cv
from advisor_runtime.tasks.sequence_tagging.tagger import Settings
from advisor_runtime.tasks.sequence_tagging.task import most_often_selected, refit

from .evaluation import report, task
from .models import candidates


def train(data: Data, settings: Settings) -> Result:
    """Held-out training sentences select, and test sentences score. The winner is then refit."""
    cv = most_often_selected(nested_cv(task(data, settings), candidates(), refit=False))
    return report(cv, refit(cv))
