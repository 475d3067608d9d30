"""What a comparison of generators showed: realism, utility and memorisation."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.metrics.metric import Score
from advisor_runtime.model_selection.comparison import Comparison
from advisor_runtime.model_selection.splits import describe
from advisor_runtime.reporting.plots import intervals
from advisor_runtime.reporting.result import Check, Evidence, Grid, Plot, Result, Section
from advisor_runtime.utils.errors import listed

from .memorisation import nearest
from .output import Synthesizer
from .selection import Entry, GeneratorComparison
from .utility import Utility

CHECKS = ["no-copies", "keeps-patterns"]
ALIKE = 0.55  # an AUC below which the classifier has next to nothing to go on
GRADES = {0.6: "are hard to tell from", 0.8: "can often be told from", 2: "are easy to tell from"}
Found = GeneratorComparison[Any]
Statistic = Callable[[pl.DataFrame], float]  # of some examples, real or made up


def realism(found: Found) -> Evidence:
    """The two-sample test of each generator, and whether the selected one beats the first."""
    best = found.best
    return Evidence(
        verdict=list(_realism(found, best)),
        metrics={"detection_auc": best.detection},
        headline="detection_auc",
        baselines={entry.name: {"detection_auc": entry.detection} for entry in found.entries},
        sections=[_generators(found)],
        checks=[_keeps_patterns(found, best)],
    )


def utility(found: Found) -> Evidence:
    """How well a forest that is trained on each generator's examples does on real ones."""
    trained_on = {e.name: e.utility for e in found.entries} | {"real examples": found.real_utility}
    scores = {name: _utility_scores(found, each) for name, each in trained_on.items() if each}
    return Evidence(
        verdict=[_worth(found, found.best)],
        metrics=scores.get(found.best.name, {}),
        baselines=scores,
        sections=_utility_table(found, found.best),
    )


def memorisation(found: Found, model: Synthesizer | None) -> Evidence:
    """Whether any generator copied, and what `generate` does about exact copies."""
    check, noun = _no_copies(found), found.form.noun
    scores = {entry.name: _copying_scores(entry) for entry in found.entries}
    drops = bool(model and len(model.barred))
    guard = f"Real {noun} are so plain that some recur by chance, and `generate` lets them."
    if drops:
        guard = f"`generate` also drops any exact copy of real {noun} that few people share."
    said = f"{check.evidence} {guard} None of this proves the output anonymous."
    copied = [entry.name for entry in found.entries if entry.copies]
    return Evidence(
        verdict=[said] if model else [],
        metrics=scores[found.selected.name] if found.selected else {},
        baselines=scores,
        sections=[_copies(found, found.selected or found.entries[-1])],
        checks=[check],
        facts={"copied": copied, "drops_exact_copies": drops},
    )


def statistics(found: Found, functions: Mapping[str, Statistic]) -> Evidence:
    """Each statistic of the made-up examples, beside that of as many held-out real ones."""
    count = min(len(found.outer), len(found.best.made))
    made, real = found.best.made[:count], found.outer[:count]
    values = {name: [Score(float(f(x))) for x in (made, real)] for name, f in functions.items()}
    header = [f"Statistic, of {count:,} {found.form.noun}", "Made up", "Real"]
    table = Grid(header, [[name, *pair] for name, pair in values.items()])
    return Evidence(
        metrics={name: pair[0] for name, pair in values.items()},
        baselines={"real examples": {name: pair[1] for name, pair in values.items()}},
        sections=[Section("Statistics", [table] if values else [])],
    )


def scope(found: Found) -> Evidence:
    """What ships, and how many examples it rests on."""
    used, read, verdict = len(found.everyone), len(found.task.data), []
    if used < read:
        verdict.append(
            f"This rests on a random {used:,} of the {read:,} rows read; `fit_rows` sets how many."
        )
    facts = {
        "shipped": found.best.name,
        "makes_up": found.real.columns,
        "tested_on": describe(found.settings.split),
        "rows_read": read,
        "rows_used": len(found.task.training.examples),
        "rows_tested": len(found.outer),
    }
    return Evidence(verdict=verdict, facts=facts)


def nothing_to_ship(found: Found) -> Result:
    """The result if every generator that may be deployed copies."""
    why = f"Every generator copied real {found.form.noun}, so none was saved."
    refusal = Evidence(
        verdict=[why],
        no_headline_because=why,
        baselines={entry.name: {"detection_auc": entry.detection} for entry in found.entries},
        sections=[_generators(found)],
        checks=[Check.pending("keeps-patterns", why)],
    )
    return Result.of(None, [refusal, memorisation(found, None)], needs=[])


def _copying_scores(entry: Entry) -> dict[str, Score]:
    return {
        "near_copies": entry.copying.near.score,
        "pull_to_training": entry.copying.pull.score,
        "exact_copies": Score(entry.copying.exact.found),
        "exact_copies_by_chance": Score(entry.copying.exact.expected),
    }


def _utility_scores(found: Found, of: Utility) -> dict[str, Score]:
    usual = {metric.name: score for metric, score in of.usual.values() if len(of.usual) == 1}
    return usual | {"usefulness": found.real_test.summary(of.skill)}


def _realism(found: Found, best: Entry) -> tuple[str, str]:
    grade = next(words for limit, words in GRADES.items() if best.detection.value < limit)
    return (
        f"The made-up {found.form.noun} {grade} real ones.",
        f"A model that tries to tell them apart scores {best.detection}, where 0.5 is a coin toss "
        f'and 1 is never wrong. They come from the generator called "{best.name}".',
    )


def _worth(found: Found, best: Entry) -> str:
    made, real = best.utility, found.real_utility
    if not (made and real):
        return "There is no target to predict, so their worth for training is not measured."
    names = listed(real.usual)
    if (found.real_test.summary(real.skill).low or 0) <= 0:
        return f"Even real examples do not predict {names}, so worth for training is unknown."
    if len(real.usual) == 1:
        ((metric, own),), ((_, other),) = made.usual.values(), real.usual.values()
        scored = f"{metric.label} {own}, against {other}"
    else:
        scored = f"{made.skill[0]:.0%} less error than a blind guess, against {real.skill[0]:.0%}"
    loses = _more_useful(found, real, made, best.name).better
    return (
        f"They are {'' if loses else 'not '}clearly worse than real ones to learn from. A model "
        f"trained on them predicts the real {names} with {scored} if trained on real ones."
    )


def _more_useful(found: Found, ours: Utility, theirs: Utility, rival: str) -> Comparison:
    return Comparison(found.real_test.summary(ours.skill - theirs.skill), rival, "usefulness")


def _no_copies(found: Found) -> Check:
    noun, best = found.form.noun, found.selected
    faults = [
        f"{e.name} ({e.copying.near.found:.1%} of its output is near copies, where chance "
        f"gives {e.copying.near.expected:.1%}; its pull to training is {e.copying.pull.score})"
        for e in found.entries
        if e.copies
    ]
    said = []
    if faults:
        said.append(f"Barred for copying training {noun}: {listed(faults)}.")
        said.append("Remove what copies or, for a network, lower `effort`.")
    if best:
        said.append(
            f"The output shows no sign of copying: {best.copying.near.found:.1%} of its {noun} lie "
            f"very near a training one, where chance gives {best.copying.near.expected:.1%}."
        )
    return Check.of("no-copies", not faults, " ".join(said))


def _keeps_patterns(found: Found, best: Entry) -> Check:
    trivial = found.entries[0]
    leads = {"harder to spot": found.lineup.compare(best.looks, trivial.looks, trivial.name)}
    if best.utility and trivial.utility:
        leads["more useful"] = _more_useful(found, best.utility, trivial.utility, trivial.name)
    if any(lead.better for lead in leads.values()):
        passed, start = True, "It beats"
    elif (best.detection.low or 0) < ALIKE:
        evidence = f"The classifier finds no clear pattern that is missing: AUC {best.detection}."
        return Check("keeps-patterns", "pass", evidence)
    else:
        passed, start = False, "Real examples have patterns that it lacks. It does not clearly beat"
    margins = listed(f"{how} by {lead.gain}" for how, lead in leads.items())
    return Check.of("keeps-patterns", passed, f"{start} {trivial.name}: it is {margins}.")


def _generators(found: Found) -> Section:
    training = found.task.training
    rows = [
        [
            f"{e.name} (used)" if e is found.selected else e.name,
            e.description,
            e.detection,
            "Yes, so it is barred" if e.copies else "No sign",
        ]
        for e in found.entries
    ]
    guide = (
        f"Each generator learned from {len(training.examples):,} {found.form.noun}. "
        f"Another {len(training.validation):,} chose which is used: the simplest, unless "
        f"another is clearly harder to spot. The scores come from {len(found.outer):,} more."
    )
    scores = {entry.name: entry.detection for entry in found.entries}
    axis = "AUC of a classifier that tells made-up from real (0.5 is best)"
    mark = found.selected.name if found.selected else ""
    plot = intervals("Lines are 95% intervals.", scores, axis, mark)
    table = Grid(["Generator", "How it works", "Spotted (AUC)", "Copies?"], rows)
    return Section("Do they pass for real?", [guide, table, plot])


def _utility_table(found: Found, best: Entry) -> list[Section]:
    if not (best.utility and found.real_utility):
        return []
    rows = [
        [name, metric.label, best.utility.usual[name][1], real]
        for name, (metric, real) in found.real_utility.usual.items()
    ]
    guide = (
        f"A forest was trained on {len(found.real):,} made-up {found.form.noun}, and another "
        "on as many real ones. Both were tested on real ones that no generator saw."
    )
    table = Grid(["Predicting", "Measure", "Trained on made-up", "Trained on real"], rows)
    return [Section("Can a model learn from them?", [guide, table])]


def _copies(found: Found, shown: Entry) -> Section:
    rows = [
        [
            entry.name,
            *(
                f"{e.found:.1%} ({e.expected:.1%})"
                for e in (entry.copying.exact, entry.copying.near)
            ),
            entry.copying.pull.score,
        ]
        for entry in found.entries
    ]
    guide = (
        "A generator that does not copy comes as close to real examples that it never saw as to "
        "those it learned from, which is how the chance figures in brackets are found. A near copy "
        "is twice as close to someone as anyone else is. Pull is 0 if the nearest real example is "
        "a training one no more often than chance has it, and 1 if it always is."
    )

    def draw(axes: Any) -> None:
        made, unseen = found.form.points(shown.made[:1_000]), found.points[~found.seen]
        seen = found.points[found.seen]
        order = np.random.default_rng(0).permutation(len(seen))[: len(unseen)]
        for label, real in {"training": seen[order], "held-out": unseen[: len(order)]}.items():
            axes.ecdf(nearest(made, real)[1], label=f"To the nearest {label} example")
        axes.set(xlabel="Distance from a made-up example", ylabel="Share that are this close")
        axes.legend()

    caption = (
        f"For {shown.name}, against equally many real examples of each kind. Copying would "
        "lift the training line above the other."
    )
    table = Grid(["Generator", "Exact copies", "Near copies", "Pull to training"], rows)
    return Section("Were real examples copied?", [guide, table, Plot(caption, draw)])
