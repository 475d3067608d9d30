"""From votes to a result: judged by checked rows where there are any, and unscored if not."""

from dataclasses import replace

import numpy as np

from advisor_runtime.columns.cells import ROW
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.selection import CHOSEN
from advisor_runtime.model_selection.task import Task
from advisor_runtime.project.method_checks import split_is_disjoint
from advisor_runtime.reporting.result import Check, Evidence, OuterFold, Result
from advisor_runtime.supervision.classes import can_judge
from advisor_runtime.supervision.open_target import unscored
from advisor_runtime.tasks.supervised.task import MIN_ROWS
from advisor_runtime.utils.errors import InputError

from .end_model import CHECKED_ONLY, Voting, WeakSupervision, model_of
from .report import describe_votes
from .scoring import MakeTask, as_classifier, score_on_checked
from .weak_labels import WeakLabels

NOT_RILEY = "Riley's criteria are for true labels, not votes."
UNCALIBRATED = (
    "Its probabilities are not calibrated, so trust their order more than `prediction`, above all "
    "for rows unlike those that got votes."
)


def against_votes(
    weak: WeakLabels, method: WeakSupervision, cv: CrossValidation[Task], result: Result
) -> Result:
    """Add the votes, and the lead over the plain label model and over the checked rows alone."""
    plain = method.plain if weak.panel.on_call else model_of(method.plain)
    comparisons = {name: cv.compare(name) for name in (plain, CHECKED_ONLY)}
    gains = [c.sentence("the model") for name, c in comparisons.items() if name != cv.selected]
    checks = [comparisons[plain].non_inferiority()]
    if cv.selected != CHECKED_ONLY:
        checks.append(Check("enough-rows", "skip", NOT_RILEY))
    verdict = [line.replace("have no label", "have no checked label") for line in result.verdict]
    compared = Evidence(verdict=[" ".join(gains)], checks=checks)
    return _with_votes(weak, replace(result, verdict=verdict).adding(compared))


def without_folds(weak: WeakLabels, method: WeakSupervision, task: MakeTask) -> Result:
    """Ship the end model of the trusted label model. Checked rows, if enough, are a holdout."""
    if can_judge(weak.truth):
        scored = _held_out(weak, method, task)
    else:
        opening = f"A model was trained on {method.about[method.trusted]}, but it cannot be scored."
        scored = [unscored([opening, weak.why_unscored], weak.why_unscored)]
    name, classes = model_of(method.trusted), weak.panel.classes
    if isinstance(model := method.fit(weak.data, weak.settings)[name], Voting):
        raise InputError(
            "One class wins every vote, so there is nothing to tell apart. Add a source that "
            "votes for another or, in rules.yaml, give `otherwise:` a class for the other rows."
        )
    shipped = Evidence(
        verdict=[UNCALIBRATED, *classes.meaning], facts={"shipped": name, "classes": classes.names}
    )
    return _with_votes(weak, Result.of(as_classifier(model, weak), [*scored, shipped]))


def _held_out(weak: WeakLabels, method: WeakSupervision, task: MakeTask) -> list[Evidence]:
    """The checked rows share one site, group or date, so they test and have no say in the fit."""
    checked, split = weak.checked, weak.settings.split
    rest = splits.apart_from(weak.data.take(np.isnan(weak.truth)), checked, split)
    if len(rest) < MIN_ROWS:
        raise InputError(
            f"Too few rows are left to learn from, to test on {splits.describe(split)}. "
            "Check rows drawn at random from the whole file, or change `split` in the spec."
        )
    models, about, plain = method.fit(rest, weak.settings), method.about, method.plain
    chosen = models[model_of(method.trusted)]
    if not weak.panel.on_call:  # the votes on a new row will not be there to compete
        models, about = {plain: models[model_of(plain)]}, about | {plain: about[model_of(plain)]}
    with method.end_model.blamed():
        predictions = {n: m.predict(checked.table) for n, m in (models | {CHOSEN: chosen}).items()}
    scope = (
        f"They are {splits.describe(split)}, and all of one, so others may fare worse. "
        f"What ships is {about[model_of(method.trusted)]}."
    )
    fold = OuterFold(rest.table[ROW].to_numpy(), checked.table[ROW].to_numpy(), chosen.predict)
    return [
        score_on_checked(task(checked, weak.settings), predictions, about, plain),
        Evidence(verdict=[scope], outer_folds=[fold]),
    ]


def _with_votes(weak: WeakLabels, result: Result) -> Result:
    votes = describe_votes(weak)
    sections = [*result.sections[:1], *votes.sections, *result.sections[1:]]
    result = replace(result.adding(votes), sections=sections, needs=weak.data.features)
    if result.outer_folds and _names_items_by_inputs(weak):
        # `check` scrambles the inputs of test rows, which here would move ratings between items.
        checks = [split_is_disjoint(weak.data, weak.settings, result), *result.checks]
        result = replace(result, outer_folds=[], checks=checks)
    return result.leading_with(Evidence(verdict=weak.notes))


def _names_items_by_inputs(weak: WeakLabels) -> bool:
    return not set(weak.item).isdisjoint(weak.data.features)
