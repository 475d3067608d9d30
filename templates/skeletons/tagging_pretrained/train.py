"""What `train` does."""

from advisor_runtime import Data, Result, nested_cv
from advisor_runtime.model_selection.performance import head_to_head
from advisor_runtime.tasks.sequence_tagging.task import most_often_selected, refit
from advisor_runtime.tasks.sequence_tagging.transformer import Settings, load_backbone

from ..tagging.evaluation import report, task
from .models import candidates


def train(data: Data, settings: Settings) -> Result:
    """Held-out training sentences select, and test sentences score. The winner is then refit."""
    backbone = load_backbone(data, settings)  # first, so that a failed download costs no time
    cv = most_often_selected(nested_cv(task(data, settings), candidates(), refit=False))
    return report(cv, refit(cv)).leading_with(head_to_head(cv, "encoder", "crf"), backbone)
