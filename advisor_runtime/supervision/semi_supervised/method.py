"""Semi-supervised learning: use the unlabelled rows too, if that clearly beats going without."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.model_selection.candidate import Candidate
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.project.approach import Approach
from advisor_runtime.reporting.result import Evidence, Plot, Section
from advisor_runtime.supervision.challengers import named_by
from advisor_runtime.supervision.covariate_shift import compare
from advisor_runtime.supervision.plain import PLAIN, against_plain
from advisor_runtime.supervision.wrapping import wrap
from advisor_runtime.tasks.supervised.task import SupervisedTask, narrowed
from advisor_runtime.utils.errors import listed

from .challenger import UsesUnlabelled, is_withheld
from .sample import partly_labelled
from .settings import Settings

WITHHELD = (
    "The plain model ships, since the unlabelled rows are unlike the labelled ones and nothing "
    "could show the harm of learning from them. To allow it anyway, set trust_unlike_rows: true."
)


def around(task: Approach, settings: type[Settings] = Settings) -> Approach:
    """Wrap a supervised task. Its sample has half the labels hidden."""

    def sample(settings: Settings) -> pl.DataFrame:
        assert task.sample
        return partly_labelled(task.sample(settings), settings, 0.5)

    return replace(wrap(task, "semi_supervised", settings), sample=sample)


def applicable(
    challengers: Sequence[Candidate], task: SupervisedTask
) -> tuple[list[Candidate], list[str]]:
    """The challengers that `methods` names and that can run here, and why the others cannot."""
    wanted = named_by(narrowed(task.settings, Settings).methods, challengers)
    if not len(task.unlabelled):
        return [], ["Every row has a label."]
    reasons = {
        each.name: why
        for each in wanted
        if isinstance(each.estimator, UsesUnlabelled) and (why := each.estimator.why_not(task))
    }
    return [each for each in wanted if each.name not in reasons], [*dict.fromkeys(reasons.values())]


def unlabelled_rows(cv: CrossValidation[SupervisedTask], untried: Sequence[str]) -> Evidence:
    """Whether they helped, and whether they are like the labelled ones."""
    task, tried = cv.task, cv.names[cv.names.index(PLAIN) + 1 :]
    outcome = against_plain(cv, "Using the unlabelled rows")
    verdict = outcome.verdict
    if not tried:
        verdict = [f"No unlabelled row was used, so this is a plain model. {' '.join(untried)}"]
    elif cv.selected not in tried and is_withheld(cv.final.training_sets[0]):
        verdict = [WITHHELD]
    warning, missing = _why_missing(task.data, task.unlabelled, task.settings)
    notes = [f"Tried beside the plain model: {listed(tried) or 'nothing'}.", *untried]
    section = Section("The rows without a label", [*missing, *notes])
    return replace(outcome, verdict=[*verdict, *warning], sections=[section])


def _why_missing(
    labelled: Data, rest: Data, settings: SupervisedSettings
) -> tuple[list[str], list[str | Plot]]:
    """A warning for the verdict if the unlabelled rows are of another kind, and the evidence."""
    uneven = [n for f in labelled.findings if f.id == "selective_labels" for n in f.columns]
    shown = list(dict.fromkeys([*labelled.features, *uneven]))
    found = compare(replace(rest, features=shown), replace(labelled, features=shown), settings)
    if found is None:
        return [], [f"There are {len(rest):,}, too few to compare with the labelled ones."]
    sentence = found.sentence("unlabelled rows", "labelled ones")
    advice = " No score here covers rows like those. Label a random sample of them to find out."
    return [sentence + advice] if found.unlike else [], [sentence, found.plot()]
