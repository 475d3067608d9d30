"""A pretrained model, first frozen and then fine-tuned, against learning from scratch."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np

from advisor_runtime.data.dataset import Data
from advisor_runtime.features.backbones import pretrained_of
from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.nn import fine_tuned
from advisor_runtime.nn.design import Design
from advisor_runtime.nn.estimator import MARGIN, network_rung, own_fold
from advisor_runtime.nn.heads import probe
from advisor_runtime.nn.loop import DEVICE, HASTY, Options
from advisor_runtime.reporting.result import Result
from advisor_runtime.supervision.contest import Contest, Entry, judged
from advisor_runtime.supervision.folds import can_learn, inner_units, winner
from advisor_runtime.supervision.wrapped import wrap
from advisor_runtime.tasks.supervised.models import TrainingSet, fit_rungs
from advisor_runtime.tasks.supervised.neural import climb

FROZEN = "frozen"
HOPE, HOPE_FROM = 0.5, 800  # fine-tuning may cut its error by this share, given this many rows
SKIPPED = f"{fine_tuned.ABOUT} only where it had a chance"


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
    facts = result.facts | {"backbone": pretrained_of(data).backbone.identity}
    return _noting_skips(replace(result, facts=facts), contest)


def from_scratch(t: TrainingSet, families: Sequence[Any]) -> list[FittedCandidate]:
    """The usual ladder on n-grams or on colours and edges, then any network."""
    t = replace(t, data=replace(t.data, make_encoder=pretrained_of(t.data).scratch))
    guess, *simple = fit_rungs(t)
    simple = [replace(rung, about=f"{rung.about}, with no pretraining") for rung in simple]
    rungs = [*simple, *climb(t, simple, families)]
    if t.settings.explainable:  # then it goes by its usual name, and is written out
        return [guess, *rungs]
    return [guess, *(replace(rung, name=f"scratch_{rung.name}") for rung in rungs)]


def pretrained(families: Sequence[Any], entry: Entry) -> list[FittedCandidate]:
    """A linear head on the frozen backbone, then fine-tuning that starts from such a head."""
    t = entry.training
    linear = t.settings.model_copy(update={"models": ["linear"]})
    frozen = fit_rungs(replace(t, settings=linear))[1]
    frozen = replace(
        frozen, name=FROZEN, about="the linear model, with a frozen pretrained model added"
    )
    rungs, rival = [frozen], winner(t, [entry.plain, frozen])
    for family in families:
        design = family.design(t.data)
        if can_learn(t) and worth_tuning(t, design, rival):
            rungs.append(network_rung(t, design, family.NAME, family.ABOUT, rival))
        else:
            rungs.append(replace(frozen, name=family.NAME, about=SKIPPED, ships=False))
    return rungs


def worth_tuning(t: TrainingSet, design: Design, rival: FittedCandidate) -> bool:
    """Fine-tuning takes most of the time, so on a CPU it runs only where it could clearly win.

    To win by k standard errors, it must put right about k * k of the rival's mistakes.
    """
    settings: Any = t.settings
    if settings.effort or DEVICE.type != "cpu":
        return True
    fold, span = own_fold(t)
    y, start = t.y[fold.test], probe(t, design, fold.train).predict(t.data.table[fold.test])
    hope = HOPE * min(1, len(fold.train) / HOPE_FROM) * (HASTY if t.data.smoke_test else 1)
    hoped = (1 - hope) * t.objective.loss(y, t.objective.calibration(y, start)(start)).sum()
    errors = np.bincount(inner_units(t)[span], t.objective.loss(y, rival.inner[span]))
    mistake = errors @ errors / (errors.sum() or 1)  # the size of those that make up the error
    return bool(errors.sum() - hoped > MARGIN**2 * mistake)


def _noting_skips(result: Result, contest: Contest) -> Result:
    fits = [
        *contest.final,
        *(fit for trial in result.outer_folds for fit in contest.without(trial)),
    ]
    if not (skipped := sum(fit.rungs[-1].about == SKIPPED for fit in fits)):
        return result
    sentence = (
        f"Fine-tuning was skipped in {skipped} of {len(fits)} fits, where a clear win was out of "
        f"its reach; there, {fine_tuned.NAME} repeats the frozen model. To run it anyway, set "
        "`effort` to 1 under `setup`."
    )
    return replace(result, verdict=[*result.verdict, sentence])
