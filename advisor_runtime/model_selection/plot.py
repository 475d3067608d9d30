"""The picture of a ladder: each rung's score, beside the one that is reported."""

from collections.abc import Mapping

from advisor_runtime.metrics.metric import Metric, Score
from advisor_runtime.reporting import plots
from advisor_runtime.reporting.result import Plot

CHOSEN = "as chosen"
FAIRLY = "in each test, the model was picked without seeing the test rows"


def ladder_plot(
    scores: Mapping[str, Score], about: Mapping[str, str], metric: Metric, how: str = FAIRLY
) -> Plot:
    """`scores` holds `CHOSEN` too, and `how` says how each test chose its rung."""
    key = "; ".join(f"{name}: {about[name]}" for name in scores if about.get(name))
    axis = f"{metric.label} ({metric.direction} is better), with 95% interval"
    return plots.intervals(
        f'"{CHOSEN}" is the reported score: {how}.\n{key}.', scores, axis, CHOSEN
    )
