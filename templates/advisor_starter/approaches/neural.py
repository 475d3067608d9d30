"""A supervised task with networks at the top of its ladder. One ships only if it clearly wins."""

from collections.abc import Sequence
from functools import partial
from types import SimpleNamespace
from typing import Any

from ..core.dataset import Data
from ..core.ladder import Rung
from ..core.result import Result
from ..networks.loop import Options
from .deep.rungs import network_rung
from .supervised.models import Training, fit_rungs
from .wrapped import wrap
from .wrapping.contest import Contest, judged
from .wrapping.folds import winner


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


def climb(t: Training, below: list[Rung], families: Sequence[Any]) -> list[Rung]:
    """A rung for each family of network."""
    rungs: list[Rung] = []
    for family in families:
        rival = winner(t, [*below, *rungs])
        rungs.append(network_rung(t, family.design(t.data), family.NAME, family.ABOUT, rival))
    return rungs
