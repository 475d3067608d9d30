"""Transfer learning: the pretrained model must clearly beat learning from scratch."""

from advisor_runtime import Data, Result
from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.supervision.plain import against_plain, plain
from advisor_runtime.supervision.transfer.method import nested_cv_from_scratch, skipped_fine_tuning

from ..binary.evaluation import report, task
from ..classifiers.models import candidates
from .pretrained import pretrained


def train(data: Data, settings: SupervisedSettings) -> Result:
    """The candidates of models.py go first, without the backbone, as `scratch_NAME`."""
    challengers = [plain("learning from scratch"), *pretrained()]
    cv = nested_cv_from_scratch(task(data, settings), candidates(settings.seed), challengers)
    result = report(cv).leading_with(against_plain(cv, "The pretrained model"))
    return result.adding(skipped_fine_tuning(cv))
