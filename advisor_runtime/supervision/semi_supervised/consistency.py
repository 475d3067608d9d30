"""Semi-supervised learning with one more method: a network that a small change must not sway."""

from dataclasses import replace
from functools import partial
from types import SimpleNamespace
from typing import Any

import torch
from pydantic import Field
from torch import Tensor

from advisor_runtime.data.dataset import Data
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.nn import loop
from advisor_runtime.nn.design import Design
from advisor_runtime.nn.estimator import Extra, network_rung, own_fold
from advisor_runtime.nn.heads import Feed, Headed, Target
from advisor_runtime.reporting.result import Result
from advisor_runtime.supervision.folds import winner
from advisor_runtime.supervision.wrapped import wrap
from advisor_runtime.tasks.supervised.models import TrainingSet, fit_rungs

from . import method
from . import settings as options

NAME, ABOUT = "consistency", "the same network, held to one answer for altered unlabelled rows"
UNLABELLED = 2  # rows for each labelled one in a batch
LONGER = 3  # few labels make short epochs, so both networks may take this many times as many


class Options(options.Options, loop.Options):
    """`consistency_weight` is what the unlabelled rows count for, beside the labelled ones."""

    consistency_weight: float = Field(1, gt=0, le=100)


def around(task: Any, family: Any) -> SimpleNamespace:
    """Wrap a supervised task. The family is a module under networks/."""
    sample = partial(method.sample, task)
    return wrap(task, Options, partial(train, family), sample=sample)


def train(family: Any, task: Any, data: Data, settings: Any) -> Result:
    """The network joins the plain ladder, so the unlabelled rows get no credit for its gains."""
    further = method.Further(NAME, partial(plain, family), partial(consistent, family))
    result = method.train(task, data, settings, further)
    if result.facts["rows_used"] == len(data):
        return result
    alone, both = (result.baselines[name][result.headline or ""] for name in (family.NAME, NAME))
    sentence = (
        f"The network scores {alone} from the labelled rows alone, and {both} with consistency "
        "on the unlabelled ones."
    )
    return replace(result, verdict=[*result.verdict[:2], sentence, *result.verdict[2:]])


def design_for(family: Any, t: TrainingSet) -> Design:
    """Both networks take the same steps, and fewer than usual, since one's are dearer."""
    design: Design = family.design(t.data)
    least, most = design.schedule.epochs
    examples = design.schedule.examples / (8 if design.describe else 4)
    schedule = replace(design.schedule, examples=examples, epochs=(least, LONGER * most))
    return replace(design, schedule=schedule)


def plain(family: Any, t: TrainingSet) -> list[FittedCandidate]:
    """The usual ladder, then the network on the labelled rows alone."""
    rungs, about = fit_rungs(t), f"{family.ABOUT}, on the labelled rows alone"
    return [*rungs, network_rung(t, design_for(family, t), family.NAME, about, winner(t, rungs))]


def consistent(family: Any, t: TrainingSet, extra: Data, rival: FittedCandidate) -> FittedCandidate:
    """The network again, with the unlabelled rows that give none of its held-out rows away."""
    extra = splits.apart_from(extra, t.data.take(own_fold(t)[0].test), t.settings.split)
    design = design_for(family, t)
    rung = network_rung(
        t, design, NAME, ABOUT, rival, term(design, t, extra) if len(extra) else None
    )
    return replace(rung, ships=rung.ships and len(extra) > 0)


def term(design: Design, t: TrainingSet, extra: Data) -> Extra:
    """The answer for a row as it is becomes the label of an altered copy (as in FixMatch)."""
    x, others = Feed.of(design, t.data)(extra.table)
    settings: Any = t.settings

    def loss(net: Headed, target: Target) -> Tensor:
        at = torch.randint(len(x), (UNLABELLED * design.schedule.batch,)).numpy()
        rows, beside = loop.tensor(x[at]), loop.tensor(others[at])
        with torch.no_grad():
            answers = target.predicted(net.eval()(rows, beside))
        raw = net.train()(design.augment(design.augment(rows)), beside)
        labels, sure = sure_labels(answers, target.kind, settings.confident_from)
        share = float(settings.consistency_weight * sure.float().mean())
        return share * target.loss(raw[sure], labels[sure]) if share else 0 * raw.sum()

    return loss


def sure_labels(answers: Tensor, kind: str, confident_from: float) -> tuple[Tensor, Tensor]:
    """Labels from a network's answers, and which to use. A number is never more or less sure."""
    if kind == "multiclass":
        return answers.argmax(dim=1), answers.amax(dim=1) >= confident_from
    if kind == "binary":
        return answers.round(), torch.maximum(answers, 1 - answers) >= confident_from
    return answers, torch.ones_like(answers, dtype=torch.bool)
