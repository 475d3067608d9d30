"""The verdict, report and checks of a tagger."""

from dataclasses import replace

import polars as pl

from ...core import plots, splits, subgroups
from ...core.dataset import Floats
from ...core.errors import InputError, listed
from ...core.result import Check, Grid, Result, Section
from ...core.scores import Metric, Score, figure
from ..ratios import is_clear, lead, measure
from .measures import ACCURACY, EVERY, F1, PRECISION, RECALL, Marked
from .protocol import CHOSEN, Evidence
from .spans import MARKED, OUTSIDE, has_marks

MOST_TYPES = 30
FEW = 10  # spans or words of one type; a score on fewer says little


def summarise(evidence: Evidence) -> Result:
    """Put the evidence into numbers and words."""
    marked, resampler = evidence.marked[CHOSEN], evidence.resampler
    headline, tested_on, shipped = marked.headline, _tested_on(evidence), evidence.winner
    if not marked.items["true"].any():
        raise InputError(f"The test {tested_on} hold no span, so nothing can be scored. Tag more.")
    terms = {name: each.terms(headline) for name, each in evidence.marked.items()}
    ladder = {name: measure(resampler, headline, found) for name, found in terms.items()}
    gains = {name: lead(resampler, headline, terms[CHOSEN], terms[name]) for name in terms}
    measures = _measures(evidence)
    scores = {metric.name: score for metric, score in measures.items()}
    rungs = {name: t for name, t in evidence.rounds[0].taggers.items() if name != CHOSEN}

    opening = "beats" if is_clear(gains["guess"]) else "is not clearly better than"
    verdict = [
        f"The model {opening} a trivial guess: {headline.label} {ladder[CHOSEN]}, where giving "
        f"each word its most frequent tag scores {figure(ladder['guess'].value)}.",
        *_in_plain_words(scores, marked.by_span),
        f"The score comes from {len(evidence.tested):,} {tested_on}.",
        *_against_the_crf(evidence, terms),
        f"What ships is {shipped.ABOUT}. After the test, it learned from held-out sentences too.",
    ]
    key = "; ".join(f"{name}: {tagger.ABOUT}" for name, tagger in rungs.items())
    caption = f'"{CHOSEN}" is the reported score: the rung picked before the test was looked at.'
    plot = plots.intervals(f"{caption}\n{key}.", ladder, f"{headline.label}, 95% interval", CHOSEN)
    meanings = [[metric.label, score, metric.meaning] for metric, score in measures.items()]
    by_type, type_scores = _by_type(evidence)
    by_group, gaps = _subgroups(evidence, terms[CHOSEN], ladder[CHOSEN])
    return Result(
        model=shipped,
        verdict=verdict,
        metrics=scores | type_scores,
        headline=headline.name,
        baselines={name: {headline.name: ladder[name]} for name in rungs},
        sections=[
            Section("How good is it?", [plot, Grid(["Measure", "Value", "Meaning"], meanings)]),
            by_type,
            _mistakes(marked),
            by_group,
        ],
        checks=[
            Check.of("beats-baseline", is_clear(gains["guess"]), f"It leads by {gains['guess']}."),
            _well_formed(evidence.tags),
            gaps,
        ],
        facts={
            "shipped": shipped.NAME,
            "scored_by": "span" if marked.by_span else "word",
            "tested_on": tested_on,
            "sentences_tested": len(evidence.tested),
            "words_tested": len(marked.words),
        },
        trials=evidence.trials,
    )


def _tested_on(evidence: Evidence) -> str:
    split = evidence.settings.split
    if split.given or split.group == evidence.settings.inputs.series:
        split = split.model_copy(update={"group": []})
    return splits.describe(split).replace("rows", "sentences", 1)


def _score(evidence: Evidence, metric: Metric, among: pl.Expr = EVERY) -> Score:
    return measure(evidence.resampler, metric, evidence.marked[CHOSEN].terms(metric, among))


def _measures(evidence: Evidence) -> dict[Metric, Score]:
    """The overall scores, then those that tell reading from remembering."""
    overall, items = (
        ([F1, PRECISION, RECALL], "spans") if evidence.by_span else ([ACCURACY], "words")
    )
    found, metric = {metric: _score(evidence, metric) for metric in overall}, overall[-1]
    for name, among in {"new": ~evidence.seen, "seen": evidence.seen}.items():
        count = evidence.marked[CHOSEN].items.filter(among)["true"].sum()
        occurs = "never occurred" if name == "new" else "occurred"
        meaning = f"The same, for the {count:,} {items} that {occurs} in training."
        part = replace(metric, name=f"{metric.name}_{name}", label=f"{metric.label}, {name}")
        if count >= FEW:
            found[replace(part, meaning=meaning)] = _score(evidence, metric, among)
    return {metric: score for metric, score in found.items() if score.low is not None}


def _in_plain_words(scores: dict[str, Score], by_span: bool) -> list[str]:
    share = {name: f"{score.value:.0%}" for name, score in scores.items()}
    said, name = [], "recall" if by_span else "accuracy"
    if {"precision", "recall"} <= share.keys():
        said.append(
            f"It finds {share['recall']} of the spans, such as names, with the right type and both "
            f"ends exact. Of those that it marks, {share['precision']} are right."
        )
    if {f"{name}_new", f"{name}_seen"} <= share.keys():
        said.append(
            f"It gets {share[f'{name}_seen']} of the {'spans' if by_span else 'words'} that it "
            f"met in training, and {share[f'{name}_new']} of new ones. The more that your future "
            "texts differ from these, the more the second figure counts."
        )
    return said


def _against_the_crf(evidence: Evidence, terms: dict[str, Floats]) -> list[str]:
    if "encoder" not in terms:
        return []
    gain = lead(
        evidence.resampler, evidence.marked[CHOSEN].headline, terms["encoder"], terms["crf"]
    )
    outcome = "beats" if is_clear(gain) else "does not clearly beat"
    outcome = "loses to" if (gain.high or 0) < 0 else outcome
    return [f"The pretrained model {outcome} the far smaller CRF: its lead is {gain}."]


def _by_type(evidence: Evidence) -> tuple[Section, dict[str, Score]]:
    true = evidence.marked[CHOSEN].items.filter("true")
    counts = true["type"].value_counts().sort("count", "type", descending=[True, False])
    rows, scores = [], {}
    for name, count in counts.head(MOST_TYPES).iter_rows():
        found = [_score(evidence, m, pl.col("type") == name) for m in (F1, PRECISION, RECALL)]
        rows.append([name, f"{count:,}", *(found if count >= FEW else ["too few", "", ""])])
        if count >= FEW and found[0].low is not None:
            scores[name] = found[0]
    grid = Grid(["Type", "In the test", "F1", "Precision", "Recall"], rows)
    caption = "A type that scores low needs more examples, or a clearer rule for marking it."
    plot = [plots.intervals(caption, scores, "F1, 95% interval")] if scores else []
    return Section("By type", [*plot, grid]), {f"f1:{name}": s for name, s in scores.items()}


def _mistakes(marked: Marked) -> Section:
    """Counts only: the words themselves may be private."""
    wrong = marked.words.filter(pl.col("tag") != pl.col("prediction"))
    pairs = wrong.group_by("tag", "prediction").len().sort("len", "tag", "prediction")
    counts = {f"{tag} as {given}": count for tag, given, count in pairs.tail(12).reverse().rows()}
    caption = "The true tag, and the one given in its place. Run `predict` to see the words."
    return Section("Commonest mistakes", [plots.bars(caption, counts, "Words")] * bool(counts))


def _well_formed(given: pl.Series) -> Check:
    """A misspelt tag makes a type of its own."""
    tags = given.unique().sort()
    alike = tags.str.to_lowercase().str.replace_all(r"[\W_]+(\w)", "-${1}").is_duplicated()
    odd = (tags != OUTSIDE) & ~tags.str.contains(MARKED) & has_marks(given)
    if len(faulty := tags.filter(alike | odd)):
        return Check("tags-well-formed", "fail", f"These tags look misspelt: {listed(faulty)}.")
    return Check("tags-well-formed", "pass", f"None of the {len(tags)} tags looks misspelt.")


def _subgroups(evidence: Evidence, terms: Floats, overall: Score) -> tuple[Section, Check]:
    settings, metric = evidence.settings, evidence.marked[CHOSEN].headline
    scores = {
        label: measure(
            subgroups.resampler_of(evidence.tested.take(rows), settings), metric, terms[rows]
        )
        for label, rows in subgroups.members(evidence.tested.table, settings)
    }
    return subgroups.gaps(scores, overall, metric.label, settings)
