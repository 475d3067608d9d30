"""A special method against its plain alternative: same rows, same folds, same tuning."""

from collections.abc import Collection

from advisor_runtime.model_selection.candidate import BestSoFar, Candidate
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.task import Task
from advisor_runtime.reporting.result import Evidence
from advisor_runtime.utils.arrays import Floats

PLAIN = "plain"


def plain(description: str) -> Candidate:
    """The best of the candidates before it. It goes first among the challengers."""
    return Candidate(PLAIN, BestSoFar(), deployable=False, description=description)


def against_plain(
    cv: CrossValidation[Task],
    what: str,
    special: Collection[str] | None = None,
    weights: Floats | None = None,
) -> Evidence:
    """Say whether `what` helped. `special` names its candidates; by default, all after `plain`."""
    comparison = cv.compare(PLAIN, weights=weights)
    special = cv.names[cv.names.index(PLAIN) + 1 :] if special is None else special
    if cv.selected not in special:
        sentence = f"{what} did not clearly help, so the plain model ships."
    elif comparison.better:
        sentence = f"{what} helped. {comparison.sentence()}"
    else:
        sentence = (
            f"{what} won on the training rows and ships, but the test rows do not confirm a gain. "
            f"{comparison.sentence()}"
        )
    return Evidence(
        verdict=[sentence],
        metrics={"error_cut_percent": comparison.percent},
        checks=[comparison.non_inferiority()],
    )
