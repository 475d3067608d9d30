"""How the masks are scored, and what the report shows."""

from advisor_runtime import CrossValidation, Data, Metric, Result
from advisor_runtime.model_selection.performance import performance
from advisor_runtime.model_selection.subgroups import by_subgroup
from advisor_runtime.tasks.segmentation.metrics import dice, iou, pooled_dice
from advisor_runtime.tasks.segmentation.overlays import overlays
from advisor_runtime.tasks.segmentation.report import by_class, detail_kept, scope
from advisor_runtime.tasks.segmentation.settings import Settings
from advisor_runtime.tasks.segmentation.task import Segmentation

# The first is the headline. To add one of your own, from counts of pixels:
# overlap_metric("recall", lambda tp, fp, fn: tp / (tp + fn)).
METRICS: list[Metric] = [dice, iou, pooled_dice]


def task(data: Data, settings: Settings) -> Segmentation:
    """Candidates are selected by Dice. Every mask is scored at its picture's own size."""
    return Segmentation(data, settings, METRICS)


def report(cv: CrossValidation[Segmentation]) -> Result:
    """Every score comes from pictures that the scored model never saw."""
    return Result.of(
        cv.model,
        [
            performance(cv, guess="drawing the average mask on every picture"),
            by_class(cv),
            scope(cv),
            overlays(cv),
            detail_kept(cv, min_dice=0.85),
            by_subgroup(cv),
        ],
    )
