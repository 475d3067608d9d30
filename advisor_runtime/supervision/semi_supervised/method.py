"""Learning from unlabelled rows too, if that clearly beats the labelled rows alone."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from types import SimpleNamespace
from typing import Any

import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.labels import read_labels
from advisor_runtime.data.random_subsets import sampled
from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.reporting.result import Plot, Result, Section
from advisor_runtime.settings import find_columns
from advisor_runtime.supervision.contest import Contest, Entry, judged
from advisor_runtime.supervision.covariate_shift import compare
from advisor_runtime.supervision.folds import calibrated, can_learn, winner
from advisor_runtime.supervision.wrapped import wrap
from advisor_runtime.tasks.supervised.models import Method, TrainingSet, fit_rungs
from advisor_runtime.utils.errors import InputError, listed

from .label_spreading import spread
from .sample import partly_labelled
from .self_training import learn_from_guesses
from .settings import Options

ABOUT = {
    "self_training": "a model that also learned from its own guesses at the missing labels",
    "spreading": "labels spread between similar rows, averaged with the plain model",
    "co_training": "two models on different columns that guessed labels for each other",
}
WITHHELD = (
    "The plain model ships, since the unlabelled rows are unlike the labelled ones and nothing "
    "could show the harm of learning from them. To allow it anyway, set trust_unlike_rows: true."
)
MAX_GRAPH_LABELS = 10_000  # with more labelled rows than this, spreading is slow and adds little


def around(task: Any) -> SimpleNamespace:
    """Wrap a supervised task."""
    return wrap(task, Options, train, sample=partial(sample, task))


@dataclass(frozen=True)
class Further:
    """A method from another module, with the plain ladder that it must beat."""

    name: str
    plain: Method
    fit: Callable[
        [TrainingSet, Data, FittedCandidate], FittedCandidate
    ]  # from unlabelled rows, and the best rung so far


def train(task: Any, data: Data, settings: Any, further: Further | None = None) -> Result:
    """Guessed labels are only ever learned from. Stopping, choosing and scoring use true ones."""
    known = read_labels(data.table, settings).known
    views = _views(data, settings)
    methods, untried = _applicable(settings, views, int(known.sum()), int((~known).sum()))
    contest = Contest(
        lambda t, _: further.plain(t) if further else fit_rungs(t),
        partial(challengers, methods=methods, views=views, options=settings, further=further),
        "the labelled rows alone",
    )
    result: Result = task.train(data, settings, contest)
    methods = [*methods, further.name] if further and not known.all() else methods
    special = result.facts["shipped"] in methods
    result = judged(result, contest, "Using the unlabelled rows", special)
    answer, outcome, *rest = result.verdict
    if not methods:
        outcome = f"No unlabelled row was used, so this is a plain model. {' '.join(untried)}"
    elif not special and _withheld(contest.final[0].training, settings):
        outcome = WITHHELD
    warning, missing = _why_missing(data.take(known), data.take(~known), settings)
    tried = [f"Tried beside the plain model: {listed(methods) or 'nothing'}.", *untried]
    return replace(
        result,
        verdict=[answer, outcome, *rest, *warning],
        sections=[Section("The rows without a label", [*missing, *tried]), *result.sections],
    )


def challengers(
    entry: Entry,
    methods: list[str],
    views: list[list[str]],
    options: Options,
    further: Further | None = None,
) -> list[FittedCandidate]:
    """Fit each method. Where a fold leaves it nothing to work with, it is the plain model."""
    t, rungs = entry.training, []
    extra = sampled(t.unlabelled, options.max_unlabelled, t.settings.seed)
    for name in methods:
        if not len(extra) or not can_learn(t):
            rungs.append(replace(entry.plain, name=name, about=ABOUT[name]))
            continue
        if name == "spreading":
            model, inner = spread(entry, extra)
        else:
            columns = views if name == "co_training" else [t.data.features]
            model, inner = learn_from_guesses(entry, extra, columns, options)
        rungs.append(calibrated(t, name, model, inner, ABOUT[name]))
    if further:
        rungs.append(further.fit(t, extra, winner(t, [entry.plain, *rungs])))
    if winner(t, [entry.plain, *rungs]) is not entry.plain and _withheld(t, options):
        return [replace(rung, ships=False) for rung in rungs]
    return rungs


def _withheld(t: TrainingSet, options: Options) -> bool:
    """True labels can vouch for a method only on rows like their own."""
    found = None if options.trust_unlike_rows else compare(t.unlabelled, t.data, t.settings)
    return found is not None and found.unlike


def _views(data: Data, options: Options) -> list[list[str]]:
    """Two sets of columns that each describe a row, if the settings name one."""
    if not options.second_view:
        return []
    named = find_columns(options.second_view, data.columns, "`second_view`")
    views = [[n for n in data.features if (n in named) == side] for side in (False, True)]
    if not all(views):
        raise InputError(
            "`second_view` must name some of the inputs and leave the rest for the first view. "
            f"Inputs: {listed(data.features, 40)}"
        )
    return views


def _applicable(
    settings: Any, views: list[list[str]], labelled: int, unlabelled: int
) -> tuple[list[str], list[str]]:
    """The methods that can run here, and why the others cannot."""
    why_not = {}
    if not views:
        why_not["co_training"] = "Co-training needs two views; name one in `second_view`."
    if settings.output in ("number", "count"):
        reason = "A number has no confident guesses to learn from, so only spreading suits it."
        why_not |= dict.fromkeys(["self_training", "co_training"], reason)
    if labelled > MAX_GRAPH_LABELS:
        why_not["spreading"] = f"Spreading is left out above {MAX_GRAPH_LABELS:,} labelled rows."
    if not unlabelled:
        why_not = dict.fromkeys(ABOUT, "Every row has a label.")
    wanted = dict.fromkeys(settings.methods)
    reasons = dict.fromkeys(why_not[name] for name in wanted if name in why_not)
    return [name for name in wanted if name not in why_not], list(reasons)


def _why_missing(labelled: Data, rest: Data, settings: Any) -> tuple[list[str], list[str | Plot]]:
    """A warning for the verdict if the unlabelled rows are of another kind, and the evidence."""
    uneven = [n for f in labelled.findings if f.id == "selective_labels" for n in f.columns]
    shown = list(dict.fromkeys([*labelled.features, *uneven]))
    found = compare(replace(rest, features=shown), replace(labelled, features=shown), settings)
    if found is None:
        return [], [f"There are {len(rest):,}, too few to compare with the labelled ones."]
    sentence = found.sentence("unlabelled rows", "labelled ones")
    advice = " No score here covers rows like those. Label a random sample of them to find out."
    return [sentence + advice] * found.unlike, [sentence, found.plot()]


def sample(task: Any, settings: Any) -> pl.DataFrame:
    """The task's sample, with half the labels hidden."""
    return partly_labelled(task.sample(settings), settings, 0.5)
