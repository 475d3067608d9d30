"""What a candidate may be where there is no label to tune it by."""

from collections.abc import Sequence

from advisor_runtime.model_selection.candidate import Candidate
from advisor_runtime.model_selection.task import by_name
from advisor_runtime.utils.blame import OwnerError


def untuned(candidates: Sequence[Candidate]) -> dict[str, Candidate]:
    """Index the owner's list, and refuse the options that would otherwise be ignored."""
    named = by_name(candidates)
    for each in candidates:
        if each.encoder is not None:
            raise OwnerError(
                f"{each.place}: these candidates all get the same input, so they take no "
                "`encoder`. Make the estimator a pipeline that starts with your own steps."
            )
        if each.grid or each.path:
            raise OwnerError(
                f"{each.place}: these candidates are not tuned, so they take no `grid` or `path`. "
                "List a candidate for each value."
            )
    return named
