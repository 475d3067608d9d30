"""Expert RuleFit: a short weighted list of the experts' rules and rules found in the data."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl
from pydantic import Field

from advisor_runtime.metrics.bootstrap import Resampler
from advisor_runtime.model_selection.candidate import Candidate
from advisor_runtime.model_selection.comparison import Comparison
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.selection import (
    BASELINE,
    FittedCandidate,
    Loss,
    Select,
    one_standard_error,
)
from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.model_selection.task import Task
from advisor_runtime.project.approach import Approach
from advisor_runtime.reporting.result import Evidence
from advisor_runtime.supervision.rule_files import FILE
from advisor_runtime.supervision.wrapping import wrap
from advisor_runtime.utils.arrays import Ints
from advisor_runtime.utils.blame import OwnerError
from advisor_runtime.utils.errors import listed

from . import report
from .fitting import RuleList
from .sample import with_a_rule

BEATEN = (
    "That list does not ship, since another model was better. To ship it anyway, set "
    "explainable: true."
)


class Settings(SupervisedSettings):
    """Penalty factors are 0 for confirmatory terms, `optional_penalty`, and 1 for the data's."""

    max_terms: int = Field(30, ge=1, le=200)
    optional_penalty: float = Field(0.5, ge=0.01, le=1)


def around(task: Approach) -> Approach:
    """Wrap a binary, regression or count task."""

    def sample(settings: Settings) -> pl.DataFrame:
        assert task.sample
        return with_a_rule(task.sample(settings), settings)

    return replace(wrap(task, "expert_rulefit", Settings), sample=sample)


def unless_beaten(lists: Sequence[Candidate], settings: Settings, clearly: bool) -> Select:
    """Select the first list, unless another candidate is better by a standard error.

    `clearly` asks for the whole 95% interval as well. With `explainable` set, nothing beats it.
    """
    names = [each.name for each in lists]

    def select(candidates: Sequence[FittedCandidate], loss: Loss, units: Ints) -> FittedCandidate:
        named = {each.name: each for each in candidates}
        ours, *rivals = (named[name] for name in dict.fromkeys([*names, *named]))
        to_beat = loss(ours.out_of_fold)

        def displaces(rival: FittedCandidate) -> bool:
            losses = loss(rival.out_of_fold)
            if settings.explainable or losses.mean() >= to_beat.mean():
                return False
            if not clearly:
                return True
            return Comparison.by_loss(Resampler([units], settings.seed), losses, to_beat, "").better

        return one_standard_error([ours, *filter(displaces, rivals)], loss, units)

    return select


def rule_list(cv: CrossValidation[Task], lists: Sequence[Candidate]) -> Evidence:
    """The first list written out, the data's view of each expert rule, and what the list costs."""
    name, training = lists[0].name, cv.final.training_sets[0]
    if not isinstance(model := cv.final[name].raw.model, RuleList):
        raise OwnerError(f"{lists[0].place}: the first rule list must be a RuleFit.")
    size = report.size(model)
    table, lines = report.term_table(model, training.data)
    experts, opposed = report.judged(model, training)
    summary = f"The rule list has {size['terms'].value:.0f} terms"
    if model.stated:
        summary += f", {size['expert_share'].value:.0%} of them the experts'."
    else:
        summary += f", all found in the data, since {FILE} holds no expert rules yet."
    verdict = [
        " ".join([summary, *(cv.compare(other.name, name).sentence() for other in lists[1:])])
    ]
    if opposed:
        named = listed((f'"{each}" ({each.place})' for each in opposed), len(opposed))
        verdict.append(f"The data contradicts {named}.")
    if cv.selected != name:
        table = replace(table, title=f"{table.title}, which does not ship")
        verdict.append(BEATEN)
    simplest = next((n for n in cv.names if n in cv.search.own and n != BASELINE), BASELINE)
    return Evidence(
        verdict=verdict,
        metrics=size,
        sections=[table, experts],
        checks=[cv.compare(simplest).non_inferiority()],
        facts={"rules": lines, "contradicted": list(map(str, opposed))},
    )
