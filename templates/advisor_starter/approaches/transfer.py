"""A pretrained model, first frozen and then fine-tuned, against learning from scratch."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from types import SimpleNamespace
from typing import Any

from ..core.dataset import Data
from ..core.ladder import Rung
from ..core.result import Result
from ..inputs.backbones import pretrained_of
from ..networks import fine_tuned
from ..networks.loop import Options
from .neural import climb
from .supervised.models import Training, fit_rungs
from .wrapped import wrap
from .wrapping.contest import Contest, Entry, judged

FROZEN = "frozen"


def around(task: Any, *families: Any) -> SimpleNamespace:
    """Wrap a supervised task. Each family is a module under networks/."""
    return wrap(task, Options, partial(train, families))


def train(families: Sequence[Any], task: Any, data: Data, settings: Any) -> Result:
    """What learns from scratch goes first, so the pretrained model must earn its place."""
    tuned = [family for family in families if family is fine_tuned]
    others = [family for family in families if family is not fine_tuned]
    contest = Contest(
        lambda t, _: from_scratch(t, others), partial(pretrained, tuned), "learning from scratch"
    )
    result: Result = task.train(data, settings, contest)
    ships = result.facts["shipped"] in (FROZEN, fine_tuned.NAME)
    result = judged(result, contest, "The pretrained model", ships)
    return replace(result, facts=result.facts | {"backbone": pretrained_of(data).backbone.identity})


def from_scratch(t: Training, families: Sequence[Any]) -> list[Rung]:
    """The usual ladder on n-grams or on colours and edges, then any network."""
    t = replace(t, data=replace(t.data, make_encoder=pretrained_of(t.data).scratch))
    guess, *simple = fit_rungs(t)
    simple = [replace(rung, about=f"{rung.about}, with no pretraining") for rung in simple]
    rungs = [*simple, *climb(t, simple, families)]
    if t.settings.explainable:  # then it goes by its usual name, and is written out
        return [guess, *rungs]
    return [guess, *(replace(rung, name=f"scratch_{rung.name}") for rung in rungs)]


def pretrained(families: Sequence[Any], entry: Entry) -> list[Rung]:
    """A linear head on the frozen backbone, then fine-tuning that starts from such a head."""
    t = entry.training
    linear = t.settings.model_copy(update={"models": ["linear"]})
    frozen = fit_rungs(replace(t, settings=linear))[1]
    frozen = replace(
        frozen, name=FROZEN, about="the linear model, with a frozen pretrained model added"
    )
    return [frozen, *climb(t, [entry.plain, frozen], families)]
