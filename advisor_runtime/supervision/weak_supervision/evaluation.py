"""From votes to a result: judged by checked rows where there are any, and unscored if not."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from advisor_runtime.columns.cells import ROW
from advisor_runtime.data.dataset import Data
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.selection import CHOSEN, Model
from advisor_runtime.reporting.result import OuterFold, Result
from advisor_runtime.settings import Settings
from advisor_runtime.supervision.classes import Classes, can_judge
from advisor_runtime.supervision.open_target import unscored
from advisor_runtime.supervision.watching import Watched, in_words, no_worse, skip_enough_rows
from advisor_runtime.tasks.supervised.evaluation import MIN_ROWS
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import InputError

from .end_model import EndModel, Panel, fit_ladder, fit_models
from .report import describe_votes
from .scoring import ABOUT, CHECKED, PLAIN, score_chances


def too_few_checked(truth: Floats, how: str) -> str:
    """Say why there is no score, and how to get one."""
    count = np.count_nonzero(~np.isnan(truth))
    few = f"The {count:,} checked examples are too few or all of a kind" if count else ""
    return (
        f"{few or 'Nothing has a checked label'}, and agreement with the votes is not accuracy. "
        f"To get a score, {how} for about 200 examples drawn at random."
    )


def learn_from_votes(task: Any, data: Data, settings: Settings, panel: Panel, how: str) -> Result:
    """Train, and judge if the target holds enough checked labels. `how` says how to add some."""
    truth = panel.classes.of(data.table[settings.target[0]])
    data, settings = panel.classes.fix(data, settings)
    votes = panel.votes(data.table)
    summary, section, figures = describe_votes(panel, votes, panel.combiners(votes), truth)
    if not can_judge(truth):
        why = too_few_checked(truth, how)
        opening = f"A model was trained on {ABOUT[panel.trusted]}, but it cannot be scored."
        result = unscored(task, None, [opening, why], why)
    elif _can_split(data.take(~np.isnan(truth)), settings):
        result = _on_the_ladder(task, data, settings, panel)
    else:
        result = _held_out(task, data, settings, panel, truth)
    if result.model is None:
        result = _ship_default(task, data, settings, panel, result)
    return replace(
        result,
        verdict=[*result.verdict, summary],
        metrics=result.metrics | figures,
        needs=data.features,
        sections=[*result.sections[:1], section, *result.sections[1:]],
    )


def _can_split(checked: Data, settings: Settings) -> bool:
    try:
        return bool(splits.outer_folds(replace(checked, fixed_split=None), settings))
    except InputError:
        return False


def _on_the_ladder(task: Any, data: Data, settings: Settings, panel: Panel) -> Result:
    watched = Watched(partial(fit_ladder, panel))
    result: Result = task.train(data, settings, watched)
    plain = PLAIN if panel.on_call else f"model_of_{PLAIN}"
    shipped = result.facts["shipped"]
    saved = {name: watched.compare(result, None, name) for name in (plain, CHECKED)}
    rivals = [name for name in saved if name != shipped]
    gains = [f"Against {ABOUT[name]}, the model is {in_words(saved[name])}." for name in rivals]
    checks = [*result.checks, no_worse(saved[plain], ABOUT[plain])]
    if shipped != CHECKED:
        checks = skip_enough_rows(checks, "Riley's criteria are for true labels, not votes.")
    verdict = [line.replace("have no label", "have no checked label") for line in result.verdict]
    return replace(result, verdict=[*verdict, " ".join(gains)], checks=checks)


def _held_out(task: Any, data: Data, settings: Settings, panel: Panel, truth: Floats) -> Result:
    """The checked rows share one site, group or date, so they test and have no say in the fit."""
    known = ~np.isnan(truth)
    checked = data.take(known)
    rest = splits.apart_from(data.take(~known), checked, settings.split)
    if len(rest) < MIN_ROWS:
        raise InputError(
            f"Too few rows are left to learn from, to test on {splits.describe(settings.split)}. "
            "Check rows drawn at random from the whole file, or change `split` in the spec."
        )
    models = fit_models(rest, panel)
    models[CHOSEN] = models[f"model_of_{panel.trusted}"]
    chances = {name: model.predict(checked.table) for name, model in models.items()}
    if panel.classes.binary:
        chances = {name: np.column_stack([1 - p, p]) for name, p in chances.items()}
    if not panel.on_call:  # the votes on a new row will not be there to compete
        chances = {PLAIN: chances[f"model_of_{PLAIN}"], CHOSEN: chances[CHOSEN]}
    result = score_chances(task, checked, settings, chances, truth[known])
    scope = (
        f"They are {splits.describe(settings.split)}, and all of one, so others may fare worse. "
        f"What ships is {ABOUT[f'model_of_{panel.trusted}']}."
    )
    trial = OuterFold(
        rest.table[ROW].to_numpy(), checked.table[ROW].to_numpy(), models[CHOSEN].predict
    )
    return replace(result, verdict=[*result.verdict, scope], outer_folds=[trial])


def _ship_default(
    task: Any, data: Data, settings: Settings, panel: Panel, result: Result
) -> Result:
    """Add the model that ships when checked rows cannot choose one."""
    name, classes = f"model_of_{panel.trusted}", panel.classes
    model = fit_models(data, panel)[name]
    if not isinstance(model, EndModel):
        raise InputError(
            "One class wins every vote, so there is nothing to tell apart. Add a source that "
            "votes for another or, in rules.yaml, give `otherwise:` a class for the other rows."
        )
    caveat = (
        "Its chances are not calibrated, so trust their order more than `prediction`, above all "
        "for rows unlike those that got votes."
    )
    return replace(
        result,
        model=as_predictor(task, model, classes, settings),
        verdict=[*result.verdict, caveat, *classes.meaning],
        facts=result.facts | {"shipped": name, "classes": classes.names},
    )


def as_predictor(task: Any, model: Model, classes: Classes, settings: Any) -> object:
    """Join a model to the task's rule for turning chances into actions."""
    if classes.binary:
        return task.Predictor(model, classes.names, settings.threshold, settings.review_band)
    review_below = settings.review_below if settings.when_unsure == "review" else 0
    return task.Predictor(model, classes.names, review_below)
