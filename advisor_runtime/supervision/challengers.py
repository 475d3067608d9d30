"""Narrowing the owner's list of challengers by `methods` in the spec."""

from collections.abc import Sequence

from advisor_runtime.model_selection.candidate import Candidate
from advisor_runtime.model_selection.task import by_name
from advisor_runtime.utils.errors import InputError, did_you_mean, listed


def named_by(methods: Sequence[str] | None, challengers: Sequence[Candidate]) -> list[Candidate]:
    """Those that `methods` names, in its order, or all if it is not set."""
    named = by_name(challengers)
    for name in methods or []:
        if name not in named:
            raise InputError(
                f'`methods` in spec.yaml names "{name}", which is not a challenger in train.py.'
                f"{did_you_mean(name, named)} Add it there, or name some of {listed(named)}."
            )
    return [named[name] for name in dict.fromkeys(named if methods is None else methods)]
