"""A model for use somewhere new: adapted if that clearly helps, and scored away from home."""

from dataclasses import replace
from functools import partial
from types import SimpleNamespace
from typing import Any

import polars as pl

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.labels import read_labels
from advisor_runtime.metrics.metric import figure
from advisor_runtime.model_selection.splits import apart_from
from advisor_runtime.project.method_checks import split_is_disjoint
from advisor_runtime.reporting.result import Check, Result, Section
from advisor_runtime.supervision.contest import PLAIN, Contest, judged
from advisor_runtime.supervision.covariate_shift import compare
from advisor_runtime.supervision.side_file import marked_as_sample
from advisor_runtime.supervision.watching import saying
from advisor_runtime.supervision.wrapped import NO_WORSE, wrap
from advisor_runtime.tasks.supervised.evaluation import MIN_ROWS, usable_labels
from advisor_runtime.tasks.supervised.models import fit_rungs
from advisor_runtime.utils.errors import InputError, listed

from .destination import read_destination, source_of, splittable
from .settings import Options
from .supervised import ABOUT, AtDestination
from .unsupervised import ADAPTERS, measurements
from .validation import ByLikeness, BySite

EVIDENCE = "destination-evidence"
UNPROVEN = Check.pending(EVIDENCE, f"Label {MIN_ROWS} or more random rows in a `destination` file.")
UNADAPTED = ABOUT["source_only"]
APART = 0.95  # the AUC from which two places have hardly any kind of row in common


def around(task: Any) -> SimpleNamespace:
    """Wrap a supervised task."""
    checks = [*task.CHECKS, NO_WORSE, EVIDENCE]
    return wrap(task, Options, train, sample=partial(sample, task), CHECKS=checks)


def train(task: Any, data: Data, settings: Any) -> Result:
    """Use the best evidence there is: labels from the new place, held-out sites, or likeness."""
    methods = [m for m in dict.fromkeys(settings.methods) if m != "aligned" or measurements(data)]
    found = read_destination(data, settings)
    source = source_of(data, found[0], settings) if found else data
    home = splittable(source, settings.model_copy(update={"methods": methods}))
    result = _adapted(task, source, home, *found) if found else _unadapted(task, source, home)
    if dropped := len(data) - len(source):
        note = f"{dropped:,} rows of the data are from the new place, and not of the source."
        result = replace(result, verdict=[*result.verdict, note])
    if not (shared := [n for n in settings.split.columns if n not in home.split.columns]):
        return result
    note = f"The source's labels all come from one {listed(shared)}, so it is tested within that."
    # Core would hold these folds to the split in the spec, which they cannot meet.
    checks = [split_is_disjoint(data, home, result), *result.checks]
    return replace(result, verdict=[*result.verdict, note], checks=checks)


def _adapted(task: Any, source: Data, settings: Any, destination: Data, there: Any) -> Result:
    """Score on the new place's labels if they allow it, and say how its rows differ."""
    differences = compare(destination, source, settings)
    try:
        result = _scored_there(task, source, settings, destination, there)
        evidence = Check(EVIDENCE, "pass", "The score comes from labelled rows of the new place.")
    except InputError as error:
        result, _ = _on_source(task, source, settings, destination)
        result = saying(result, f"No score comes from the new place itself. {error}")
        evidence = UNPROVEN
        if differences and (differences.auc.low or 0) > APART:
            why = "It has hardly any rows like the source's, so only labels from it can tell."
            evidence = Check(EVIDENCE, "fail", f"{why} {UNPROVEN.evidence}")
    sections = result.sections
    if differences:
        sentence = differences.sentence("new place's rows", "source's")
        sections = [Section("How the new place differs", [sentence, differences.plot()]), *sections]
    return replace(result, sections=sections, checks=[*result.checks, evidence])


def _on_source(
    task: Any, source: Data, settings: Any, destination: Data | None
) -> tuple[Result, Contest]:
    """Train and test on the source's labels, adapting only by the inputs of other places."""
    contest = Contest(lambda t, _: fit_rungs(t), lambda _: [], UNADAPTED)
    methods, by_likeness = [name for name in settings.methods if name in ADAPTERS], None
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


def _unadapted(task: Any, source: Data, settings: Any) -> Result:
    """Nothing can be adapted to, so say what the rehearsal suggests that it would be worth."""
    result, _ = _on_source(task, source, settings, None)
    scores = {name: found[result.headline or ""] for name, found in result.baselines.items()}
    sentence = "No rows from the new place were given, so the model is not adapted."
    if tried := [f"{name} {figure(scores[name].value)}" for name in ADAPTERS if name in scores]:
        sentence += (
            f" With each site in turn as the new place, adapted models scored: {listed(tried)}, "
            f"against {figure(scores[PLAIN].value)}."
        )
    if not settings.split.site:
        sentence += " The score is from home, and says little about elsewhere."
    fix = "Name a file of rows from there as `destination` in spec.yaml; they need no labels."
    checks = [*result.checks, Check(NO_WORSE, "skip", "The plain model ships."), UNPROVEN]
    return replace(saying(result, f"{sentence} {fix}"), checks=checks)


def _scored_there(task: Any, source: Data, settings: Any, destination: Data, there: Any) -> Result:
    """Run the whole protocol on the new place's labelled rows, with the source as given."""
    if source.fixed_split or there.target != settings.target:
        raise InputError("Its rows have no labels.")
    expected = read_labels(source.table, settings)
    there = there.model_copy(update={"classes": expected.classes, "positive": expected.positive})
    labels = usable_labels(destination, there)
    if not expected.is_binary and labels.classes != expected.classes:
        odd = sorted({*labels.classes} ^ {*expected.classes})
        raise InputError(f"Its labels cannot be used, since only one file has {listed(odd)}.")
    there = splittable(destination, there)
    spare = apart_from(destination.take(~labels.known), destination.take(labels.known), there.split)
    plain = settings.model_copy(update={"methods": []})
    home, at_source = _on_source(task, source, plain, None)
    method = AtDestination(settings.methods, at_source.final_entries, spare)
    contest = Contest(method.plain, method, UNADAPTED)
    result: Result = task.train(destination, there, contest)
    special = result.facts["shipped"] != "source_only"
    result = judged(result, contest, "Adapting to the new place", special)
    headline = result.headline or ""
    at_home = home.baselines[PLAIN][headline]
    contrast = f"On the source's {home.facts['tested_on']}, {UNADAPTED} scores {at_home}."
    # The source's rows bear the model's parameters, and its folds are those that `check` can see.
    own = {check.id: check for check in home.checks if check.id == "enough-rows"}
    return replace(
        saying(result, f"That score is from the new place. {contrast}"),
        baselines=result.baselines | {"at_source": {headline: at_home}},
        checks=[own.get(check.id, check) for check in result.checks],
        facts=result.facts | {"tested_on": "the new place", "source_rows": home.facts["rows_used"]},
        outer_folds=home.outer_folds,
    )


def sample(task: Any, settings: Any) -> pl.DataFrame:
    """The task's sample. A real destination is not used with it."""
    return marked_as_sample(task.sample(settings), settings.destination)
