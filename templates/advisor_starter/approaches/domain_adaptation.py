"""A model for use somewhere new: adapted if that clearly helps, and scored away from home."""

from dataclasses import replace
from functools import partial
from types import SimpleNamespace
from typing import Any

import polars as pl

from ..core.dataset import Data
from ..core.errors import InputError, listed
from ..core.labels import read_labels
from ..core.result import Check, Result, Section
from ..core.scores import figure
from ..core.settings import Settings
from .adapting.destination import read_destination, source_of
from .adapting.options import Options
from .adapting.rehearsal import ByLikeness, BySite
from .adapting.with_labels import ABOUT, AtDestination
from .adapting.without_labels import ADAPTERS, measurements
from .supervised.evaluation import MIN_ROWS
from .supervised.models import fit_rungs
from .wrapped import NO_WORSE, wrap
from .wrapping.contest import PLAIN, Contest, judged
from .wrapping.differences import compare
from .wrapping.side_file import marked_as_sample

EVIDENCE = "destination-evidence"
UNADAPTED = ABOUT["source_only"]
APART = 0.95  # the AUC from which two places have hardly any kind of row in common


def around(task: Any) -> SimpleNamespace:
    """Wrap a supervised task."""
    checks = [*task.CHECKS, NO_WORSE, EVIDENCE]
    return wrap(task, Options, train, sample=partial(sample, task), CHECKS=checks)


def train(task: Any, data: Data, settings: Any) -> Result:
    """Use the best evidence there is: labels from the new place, held-out sites, or likeness."""
    methods = [m for m in dict.fromkeys(settings.methods) if m != "aligned" or measurements(data)]
    if (found := read_destination(data, settings)) is None:
        return _without_destination(*_on_source(task, data, settings, methods, None))
    destination, there = found
    source = source_of(data, destination, settings)
    result, contest = _on_source(task, source, settings, methods, destination)
    differences = compare(destination, source, settings)
    try:
        result = _on_destination(task, destination, there, methods, result, contest)
        evidence = Check(EVIDENCE, "pass", "The score comes from labelled rows of the new place.")
    except InputError as error:
        result = _with_verdict(result, f"No score comes from the new place itself. {error}")
        apart = differences is not None and (differences.auc.low or 0) > APART
        text = "It has hardly any rows like the source's, so only labels from it can tell. "
        text = f"{text * apart}Label at least {MIN_ROWS} random rows in a `destination` file."
        evidence = Check(EVIDENCE, "fail", text) if apart else Check.pending(EVIDENCE, text)
    blocks: list[Any] = []
    if differences:
        blocks += [differences.sentence("new place's rows", "source's"), differences.plot()]
    if dropped := len(data) - len(source):
        blocks.append(f"{dropped:,} rows of the data are from the new place, and were set aside.")
    return replace(
        result,
        sections=[Section("How the new place differs", blocks), *result.sections],
        checks=[*result.checks, evidence],
    )


def _on_source(
    task: Any, source: Data, settings: Any, methods: list[str], destination: Data | None
) -> tuple[Result, Contest]:
    """Train and test on the source's labels, adapting only by the inputs of other places."""
    contest = Contest(lambda t, _: fit_rungs(t), lambda _: [], UNADAPTED)
    methods, by_likeness = [name for name in methods if name in ADAPTERS], None
    if settings.split.site:
        labelled = source.take(read_labels(source.table, settings).known)
        contest.challengers = BySite(methods, labelled, destination)
    elif destination is not None and "reweighted" in methods:
        contest.challengers = by_likeness = ByLikeness(destination)
        contest.prejudged = True
    result: Result = task.train(source, settings, contest)
    if destination is not None:
        weights = by_likeness.weights(contest.final[0].training) if by_likeness else None
        what = "Judged on source rows that resemble the new place, adapting"
        what = what if by_likeness else "With each site in turn as the new place, adapting"
        result = judged(result, contest, what, result.facts["shipped"] in ADAPTERS, weights)
    return result, contest


def _without_destination(result: Result, contest: Contest) -> Result:
    """Nothing can be adapted to, so say what the rehearsal suggests that it would be worth."""
    scores = {name: found[result.headline or ""] for name, found in result.baselines.items()}
    sentence = "No rows from the new place were given, so the model is not adapted."
    if tried := [f"{name} {figure(scores[name].value)}" for name in ADAPTERS if name in scores]:
        sentence += (
            f" With each site in turn as the new place, adapted models scored: {listed(tried)}, "
            f"against {figure(scores[PLAIN].value)}."
        )
    if not contest.final[0].training.settings.split.site:
        sentence += " The score is from home, and says little about elsewhere; `site` would help."
    fix = "Name a file of rows from there as `destination` in spec.yaml; they need no labels."
    checks = [Check(NO_WORSE, "skip", "The plain model ships."), Check.pending(EVIDENCE, fix)]
    return replace(_with_verdict(result, f"{sentence} {fix}"), checks=[*result.checks, *checks])


def _on_destination(
    task: Any, destination: Data, there: Settings, methods: list[str], home: Result, on: Contest
) -> Result:
    """Run the whole protocol on the new place's labelled rows, with the source as given."""
    source = on.final[0].training
    if source.data.pinned or there.target != source.settings.target:
        raise InputError("Its rows have no labels.")
    expected = read_labels(source.data.table, source.settings)
    there = there.model_copy(update={"classes": expected.classes, "positive": expected.positive})
    labels = read_labels(destination.table, there)
    if labels.known.any() and not expected.is_binary and labels.classes != expected.classes:
        odd = sorted({*labels.classes} ^ {*expected.classes})
        raise InputError(f"Its labels cannot be used, since only one file has {listed(odd)}.")
    method = AtDestination(methods, on.final_entries)
    contest = Contest(method.plain, method, UNADAPTED)
    result: Result = task.train(destination, there, contest)
    special = result.facts["shipped"] != "source_only"
    result = judged(result, contest, "Adapting to the new place", special)
    headline = result.headline or ""
    at_home = home.baselines[PLAIN][headline]
    result = _with_verdict(
        result,
        f"That score is from the new place. On the source's {home.facts['tested_on']}, "
        f"{UNADAPTED} scores {at_home}.",
    )
    # The source's rows bear the model's parameters, and its folds are those that `check` can see.
    own = {check.id: check for check in home.checks if check.id == "enough-rows"}
    return replace(
        result,
        baselines=result.baselines | {"at_source": {headline: at_home}},
        checks=[own.get(check.id, check) for check in result.checks],
        facts=result.facts | {"tested_on": "the new place", "source_rows": len(source.data)},
        trials=home.trials,
    )


def _with_verdict(result: Result, sentence: str) -> Result:
    return replace(result, verdict=[result.verdict[0], sentence, *result.verdict[1:]])


def sample(task: Any, settings: Any) -> pl.DataFrame:
    """The task's sample. A real destination is not used with it."""
    return marked_as_sample(task.sample(settings), settings.destination)
