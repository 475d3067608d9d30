"""What the report says of domain adaptation: whether it helped, and where the score is from."""

from dataclasses import replace

from advisor_runtime.metrics.metric import figure
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.comparison import NO_WORSE
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.project.method_checks import split_is_disjoint
from advisor_runtime.reporting.result import Check, Evidence, Result, Section
from advisor_runtime.supervision.covariate_shift import Differences, compare
from advisor_runtime.supervision.plain import PLAIN, against_plain
from advisor_runtime.tasks.supervised.sample_size import sample_size
from advisor_runtime.tasks.supervised.task import MIN_ROWS, SupervisedTask
from advisor_runtime.utils.errors import listed

from .domains import Domains
from .validation import UNADAPTED, importance_weights

EVIDENCE = "destination-evidence"
UNPROVEN = Check.pending(EVIDENCE, f"Label {MIN_ROWS} or more random rows in a `destination` file.")
APART = 0.95  # the AUC from which two places have hardly any kind of row in common
CV = CrossValidation[SupervisedTask]


def scored_at_destination(result: Result, cv: CV, home: CV, domains: Domains) -> Result:
    """Add to the task's report on the new place's labels, which is `result`."""
    at_home = home.score(cv.headline, PLAIN)
    tested_on = splits.describe(home.task.settings.split)
    contrast = f"On the source's {tested_on}, {UNADAPTED} scores {at_home}."
    origin = Evidence(
        verdict=[f"That score is from the new place. {contrast}"],
        baselines={"at_source": {cv.headline.name: at_home}},
        checks=[Check(EVIDENCE, "pass", "The score comes from labelled rows of the new place.")],
        facts={"tested_on": "the new place", "source_rows": len(home.task.data)},
        outer_folds=home.outer_folds,  # those that `check` can see
    )
    result = result.leading_with(
        origin,
        against_plain(cv, "Adapting to the new place"),
        _shift(_differences(domains)),
        sample_size(home),  # the source's rows bear the model's parameters
    )
    return _with_scope(result, domains)


def scored_at_source(result: Result, cv: CV, domains: Domains, why: str) -> Result:
    """Add to the task's report on the source's labels. `why` says why there are no better ones."""
    if not domains.destination:
        return _with_scope(result.leading_with(_not_adapted(cv)), domains)
    differences, check = _differences(domains), UNPROVEN
    if differences and (differences.auc.low or 0) > APART:
        apart = "It has hardly any rows like the source's, so only labels from it can tell."
        check = Check(EVIDENCE, "fail", f"{apart} {UNPROVEN.evidence}")
    origin = Evidence(verdict=[f"No score comes from the new place itself. {why}"], checks=[check])
    if cv.task.settings.split.site:
        outcome = against_plain(cv, "With each site in turn as the new place, adapting")
    else:
        what = "Judged on source rows that resemble the new place, adapting"
        weights = importance_weights(cv.task, domains.destination.data)
        outcome = against_plain(cv, what, weights=weights)
    return _with_scope(result.leading_with(origin, outcome, _shift(differences)), domains)


def _not_adapted(cv: CV) -> Evidence:
    """Nothing can be adapted to, so say what held-out sites suggest that it would be worth."""
    sentence = "No rows from the new place were given, so the model is not adapted."
    names = cv.names[cv.names.index(PLAIN) :]
    scores = {name: figure(cv.score(cv.headline, name).value) for name in names}
    if tried := [f"{name} {scores[name]}" for name in names[1:]]:
        sentence += (
            f" With each site in turn as the new place, adapted models scored: {listed(tried)}, "
            f"against {scores[PLAIN]}."
        )
    if not cv.task.settings.split.site:
        sentence += " The score is from home, and says little about elsewhere."
    fix = "Name a file of rows from there as `destination` in spec.yaml; they need no labels."
    checks = [Check(NO_WORSE, "skip", "The plain model ships."), UNPROVEN]
    return Evidence(verdict=[f"{sentence} {fix}"], checks=checks)


def _differences(domains: Domains) -> Differences | None:
    assert domains.destination
    return compare(domains.destination.data, domains.source.data, domains.source.settings)


def _shift(differences: Differences | None) -> Evidence:
    if not differences:
        return Evidence()
    sentence = differences.sentence("new place's rows", "source's")
    return Evidence(sections=[Section("How the new place differs", [sentence, differences.plot()])])


def _with_scope(result: Result, domains: Domains) -> Result:
    """Say which rows were set aside, and where the spec's split could not be followed."""
    given, source = domains.given, domains.source
    if dropped := len(given.data) - len(source.data):
        note = f"{dropped:,} rows of the data are from the new place, and not of the source."
        result = result.adding(Evidence(verdict=[note]))
    used = source.settings.split.columns
    if not (shared := [name for name in given.settings.split.columns if name not in used]):
        return result
    note = f"The source's labels all come from one {listed(shared)}, so it is tested within that."
    # `train` would hold these folds to the split in the spec, which they cannot meet.
    checks = [split_is_disjoint(given.data, source.settings, result), *result.checks]
    return replace(result, verdict=[*result.verdict, note], checks=checks)
