"""What a contest of generators showed, in words, scores and checks."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from advisor_runtime.metrics.metric import Score
from advisor_runtime.model_selection.splits import describe
from advisor_runtime.reporting.plots import intervals
from advisor_runtime.reporting.result import Check, Grid, Plot, Result, Section
from advisor_runtime.tasks.unsupervised.rows import sample_note
from advisor_runtime.utils.errors import listed

from .memorisation import nearest
from .output import Maker
from .selection import Contest, Entry

CHECKS = ["no-copies", "keeps-patterns"]
ALIKE = 0.55  # an AUC below which the classifier has next to nothing to go on
GRADES = {0.6: "are hard to tell from", 0.8: "can often be told from", 2: "are easy to tell from"}


def conclude(
    contest: Contest, maker: Maker | None, read: int, sections: Sequence[Section], notes: list[str]
) -> Result:
    """Gather the evidence. `sections` and `notes` are those that depend on the kind of data."""
    best, noun, copies = contest.shipped, contest.form.noun, _no_copies(contest)
    rungs = {entry.rung.name: _scores(contest, entry) for entry in contest.entries}
    common = [_ladder(contest), _copies(contest, best or contest.entries[-1])]
    if not (best and maker):
        why = f"Every generator copied real {noun}, so none was saved."
        checks = [copies, Check.pending("keeps-patterns", why)]
        return Result(None, [why], {}, None, why, rungs, common, checks)
    guard = (
        f"`generate` also drops any exact copy of real {noun} that few people share."
        if len(maker.barred)
        else f"Real {noun} are so plain that some recur by chance, and `generate` lets them."
    )
    return Result(
        model=maker,
        verdict=[
            *_realism(contest, best),
            _worth(contest, best),
            f"{copies.evidence} {guard} None of this proves the output anonymous.",
            *notes,
            *sample_note(len(contest.everyone), read),
        ],
        metrics=rungs[best.rung.name],
        headline="detection_auc",
        baselines={name: scores for name, scores in rungs.items() if name != best.rung.name}
        | ({"real examples": _marks(contest, None)} if contest.real_marks else {}),
        sections=[common[0], *sections, *_usefulness(contest, best), common[1]],
        checks=[copies, _keeps_patterns(contest, best)],
        facts={
            "shipped": best.rung.name,
            "makes_up": contest.real.columns,
            "copied": [entry.rung.name for entry in contest.entries if entry.copying.copies],
            "tested_on": describe(contest.lesson.settings.split),
            "rows_read": read,
            "rows_used": len(contest.lesson.examples),
            "rows_tested": len(contest.outer),
            "drops_exact_copies": bool(len(maker.barred)),
        },
        needs=[],  # nothing is read later, so not even checksums of categories are saved
    )


def _scores(contest: Contest, entry: Entry) -> dict[str, Score]:
    return {
        "detection_auc": entry.detection,
        **_marks(contest, entry),
        "near_copies": entry.copying.near.score,
        "pull_to_training": entry.copying.pull.score,
        "exact_copies": Score(entry.copying.exact.found),
        "exact_copies_by_chance": Score(entry.copying.exact.chance),
    }


def _marks(contest: Contest, entry: Entry | None) -> dict[str, Score]:
    """What training on an entry's examples scored, or on real ones."""
    marks = entry.marks if entry else contest.real_marks
    if not marks:
        return {}
    usual = {metric.name: score for metric, score in marks.usual.values() if len(marks.usual) == 1}
    return usual | {"usefulness": contest.exam.summary(marks.skill)}


def _realism(contest: Contest, best: Entry) -> tuple[str, str]:
    grade = next(words for limit, words in GRADES.items() if best.detection.value < limit)
    return (
        f"The made-up {contest.form.noun} {grade} real ones.",
        f"A model that tries to tell them apart scores {best.detection}, where 0.5 is a coin toss "
        f'and 1 is never wrong. They come from the generator called "{best.rung.name}".',
    )


def _worth(contest: Contest, best: Entry) -> str:
    made, real = best.marks, contest.real_marks
    if not (made and real):
        return "There is no target to predict, so their worth for training is not measured."
    names = listed(real.usual)
    if (contest.exam.summary(real.skill).low or 0) <= 0:
        return f"Even real examples do not predict {names}, so worth for training is unknown."
    if len(real.usual) == 1:
        ((metric, own),), ((_, other),) = made.usual.values(), real.usual.values()
        scored = f"{metric.label} {own}, against {other}"
    else:
        scored = f"{made.skill[0]:.0%} less error than a blind guess, against {real.skill[0]:.0%}"
    loses = (contest.exam.summary(real.skill - made.skill).low or 0) > 0
    return (
        f"They are {'' if loses else 'not '}clearly worse than real ones to learn from. A model "
        f"trained on them predicts the real {names} with {scored} if trained on real ones."
    )


def _no_copies(contest: Contest) -> Check:
    noun, best = contest.form.noun, contest.shipped
    faults = [
        f"{e.rung.name} ({e.copying.near.found:.1%} of its output is near copies, where chance "
        f"gives {e.copying.near.chance:.1%}; its pull to training is {e.copying.pull.score})"
        for e in contest.entries
        if e.copying.copies
    ]
    said = [f"Barred for copying training {noun}: {listed(faults)}."] * bool(faults)
    if faults:
        said.append("Remove what copies or, for a network, lower `effort`.")
    if best:
        said.append(
            f"The output shows no sign of copying: {best.copying.near.found:.1%} of its {noun} lie "
            f"very near a training one, where chance gives {best.copying.near.chance:.1%}."
        )
    return Check.of("no-copies", not faults, " ".join(said))


def _keeps_patterns(contest: Contest, best: Entry) -> Check:
    trivial = contest.entries[0]
    gains = {"harder to spot": contest.lineup.gain(best.looks, trivial.looks)}
    if best.marks and trivial.marks:
        gains["more useful"] = contest.exam.summary(best.marks.skill - trivial.marks.skill)
    if any((gain.low or 0) > 0 for gain in gains.values()):
        passed, start = True, "It beats"
    elif (best.detection.low or 0) < ALIKE:
        evidence = f"The classifier finds no clear pattern that is missing: AUC {best.detection}."
        return Check("keeps-patterns", "pass", evidence)
    else:
        passed, start = False, "Real examples have patterns that it lacks. It does not clearly beat"
    margins = listed(f"{how} by {gain}" for how, gain in gains.items())
    return Check.of("keeps-patterns", passed, f"{start} {trivial.rung.name}: it is {margins}.")


def _ladder(contest: Contest) -> Section:
    rows = [
        [
            e.rung.name + " (used)" * (e is contest.shipped),
            e.rung.about,
            e.detection,
            "Yes, so it is barred" if e.copying.copies else "No sign",
        ]
        for e in contest.entries
    ]
    guide = (
        f"Each generator learned from {len(contest.lesson.examples):,} {contest.form.noun}. "
        f"Another {len(contest.lesson.held_out):,} chose which is used: the simplest, unless "
        f"another is clearly harder to spot. The scores come from {len(contest.outer):,} more."
    )
    scores = {entry.rung.name: entry.detection for entry in contest.entries}
    axis = "AUC of a classifier that tells made-up from real (0.5 is best)"
    mark = contest.shipped.rung.name if contest.shipped else ""
    plot = intervals("Lines are 95% intervals.", scores, axis, mark)
    table = Grid(["Generator", "How it works", "Spotted (AUC)", "Copies?"], rows)
    return Section("Do they pass for real?", [guide, table, plot])


def _usefulness(contest: Contest, best: Entry) -> list[Section]:
    if not (best.marks and contest.real_marks):
        return []
    rows = [
        [name, metric.label, best.marks.usual[name][1], real]
        for name, (metric, real) in contest.real_marks.usual.items()
    ]
    guide = (
        f"A forest was trained on {len(contest.real):,} made-up {contest.form.noun}, and another "
        "on as many real ones. Both were tested on real ones that no generator saw."
    )
    table = Grid(["Predicting", "Measure", "Trained on made-up", "Trained on real"], rows)
    return [Section("Can a model learn from them?", [guide, table])]


def _copies(contest: Contest, shown: Entry) -> Section:
    rows = [
        [
            entry.rung.name,
            *(f"{e.found:.1%} ({e.chance:.1%})" for e in (entry.copying.exact, entry.copying.near)),
            entry.copying.pull.score,
        ]
        for entry in contest.entries
    ]
    guide = (
        "A generator that does not copy comes as close to real examples that it never saw as to "
        "those it learned from, which is how the chance figures in brackets are found. A near copy "
        "is twice as close to someone as anyone else is. Pull is 0 if the nearest real example is "
        "a training one no more often than chance has it, and 1 if it always is."
    )

    def draw(axes: Any) -> None:
        made, unseen = contest.form.points(shown.made[:1_000]), contest.points[~contest.seen]
        seen = contest.points[contest.seen]
        order = np.random.default_rng(0).permutation(len(seen))[: len(unseen)]
        for label, real in {"training": seen[order], "held-out": unseen[: len(order)]}.items():
            axes.ecdf(nearest(made, real)[1], label=f"To the nearest {label} example")
        axes.set(xlabel="Distance from a made-up example", ylabel="Share that are this close")
        axes.legend()

    caption = (
        f"For {shown.rung.name}, against equally many real examples of each kind. Copying would "
        "lift the training line above the other."
    )
    table = Grid(["Generator", "Exact copies", "Near copies", "Pull to training"], rows)
    return Section("Were real examples copied?", [guide, table, Plot(caption, draw)])
