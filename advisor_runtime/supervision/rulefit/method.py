"""Expert RuleFit: a short weighted list of the experts' rules and rules found in the data."""

from dataclasses import replace
from functools import partial
from typing import Any, cast

from advisor_runtime.data.dataset import Data
from advisor_runtime.metrics.metric import Score
from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.reporting.result import Result
from advisor_runtime.supervision.folds import inner_rows
from advisor_runtime.supervision.rule_files import FILE
from advisor_runtime.supervision.watching import Watched, error_saved, in_words, no_worse
from advisor_runtime.supervision.wrapped import wrap
from advisor_runtime.tasks.supervised.models import Calibrated, TrainingSet, fit_rungs
from advisor_runtime.utils.errors import listed

from . import report
from .fitting import RuleFit, RuleList, Settings
from .terms import Stated, read_stated

TOLERATED = 0.02  # the list ships unless clearly beaten, so it may cost a little more than usual
OURS, PLAIN = "expert_rulefit", "rulefit"


def around(task: Any) -> Any:
    """Put rule lists on the ladder of a task."""
    return wrap(task, Settings, train, sample=lambda settings: task.sample(settings).head(450))


def fit_lists(settings: Settings, stated: list[Stated], t: TrainingSet) -> list[FittedCandidate]:
    """The list was asked for, so it is the rung to beat. To drop a confirmatory rule takes more."""
    guess, *others = fit_rungs(t)
    rules = RuleFit(t, settings, stated)
    ours, rivals = rules.rung(PLAIN, "a list of rules from the data", experts=False), others
    if stated:
        rivals = [ours, *others]
        ours = rules.rung(OURS, "a list of the experts' rules and the data's", experts=True)
    rows = inner_rows(t)

    def displaces(rival: FittedCandidate) -> bool:
        if settings.explainable or t.loss(rival.inner) >= t.loss(ours.inner):
            return False
        required = any(each.origin == "confirmatory" for each in stated)
        losses = (t.objective.loss(t.y[rows], rung.inner) for rung in (rival, ours))
        return not required or (error_saved(t, rows, *losses).low or 0) > 0

    return [guess, ours, *(replace(rival, ships=displaces(rival)) for rival in rivals)]


def train(task: Any, data: Data, settings: Settings) -> Result:
    """Run the task's protocol, then write out the list and judge the experts' rules."""
    stated = read_stated(data)
    watched = Watched(partial(fit_lists, settings, stated))
    result: Result = task.train(data, settings, watched)

    name = OURS if stated else PLAIN
    final = watched.final[0]
    model = cast(RuleList, cast(Calibrated, final.model(name)).model)
    size = report.size(model)
    rule_list, lines = report.written_out(model, final.training.data)
    experts, opposed = report.judged(model, final.training)
    verdict = [_summary(watched, result, size, bool(stated))]
    if opposed:
        named = listed((f'"{each}" ({each.place})' for each in opposed), len(opposed))
        verdict.append(f"The data contradicts {named}.")
    if result.facts["shipped"] != name:
        rule_list = replace(rule_list, title=f"{rule_list.title}, which does not ship")
        verdict.append(
            "That list does not ship, since another model was better. To ship it anyway, "
            "set explainable: true."
        )
    plain = settings.models[0]
    return replace(
        result,
        verdict=[*result.verdict, *verdict],
        metrics=result.metrics | size,
        sections=[rule_list, *[experts] * bool(stated), *result.sections],
        checks=[
            *result.checks,
            no_worse(watched.compare(result, None, plain), f"the {plain} model", TOLERATED),
        ],
        facts=result.facts | {"rules": lines, "contradicted": list(map(str, opposed))},
    )


def _summary(watched: Watched, result: Result, size: dict[str, Score], experts: bool) -> str:
    terms = f"The rule list has {size['terms'].value:.0f} terms"
    if not experts:
        return f"{terms}, all found in the data, since {FILE} holds no expert rules yet."
    return (
        f"{terms}, {size['expert_share'].value:.0%} of them the experts'. Against a list from the "
        f"data alone, it is {in_words(watched.compare(result, OURS, PLAIN))}."
    )
