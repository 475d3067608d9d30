"""A supervised task with networks at the top of its ladder. One ships only if it clearly wins."""

from collections.abc import Sequence
from functools import partial
from types import SimpleNamespace
from typing import Any

from advisor_runtime.data.dataset import Data
from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.nn.estimator import network_rung
from advisor_runtime.nn.loop import Options
from advisor_runtime.reporting.result import Result
from advisor_runtime.supervision.contest import Contest, judged
from advisor_runtime.supervision.folds import winner
from advisor_runtime.supervision.wrapped import wrap

from .models import TrainingSet, fit_rungs


def around(task: Any, *families: Any) -> SimpleNamespace:
    """Wrap a supervised task. Each family is a module under networks/."""
    return wrap(task, Options, partial(train, families))


def train(families: Sequence[Any], task: Any, data: Data, settings: Any) -> Result:
    """Run the simple models, then let each network challenge the best so far."""
    contest = Contest(
        lambda t, _: fit_rungs(t),
        lambda entry: climb(entry.training, [entry.plain], families),
        "the best simpler model",
    )
    result: Result = task.train(data, settings, contest)
    ships = result.facts["shipped"] in [family.NAME for family in families]
    return judged(result, contest, "The network", ships)


def climb(
    t: TrainingSet, below: list[FittedCandidate], families: Sequence[Any]
) -> list[FittedCandidate]:
    """A rung for each family of network."""
    rungs: list[FittedCandidate] = []
    for family in families:
        rival = winner(t, [*below, *rungs])
        rungs.append(network_rung(t, family.design(t.data), family.NAME, family.ABOUT, rival))
    return rungs
