"""The verdict, report and checks of a tagger."""

from dataclasses import replace

import polars as pl

from advisor_runtime.metrics.metric import Metric, Score
from advisor_runtime.metrics.ratios import measure
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.selection import CHOSEN
from advisor_runtime.reporting import plots
from advisor_runtime.reporting.result import Check, Grid, Result, Section
from advisor_runtime.tasks.structured import summary
from advisor_runtime.utils.errors import InputError, listed

from .metrics import ACCURACY, EVERY, F1, PRECISION, RECALL, Marked
from .protocol import Evidence
from .spans import MARKED, OUTSIDE, has_marks

MOST_TYPES = 30
FEW = 10  # spans or words of one type; a score on fewer says little


def summarise(evidence: Evidence) -> Result:
    """Put the evidence into numbers and words."""
    marked, tested_on = evidence.marked[CHOSEN], _tested_on(evidence)
    if not marked.items["true"].any():
        raise InputError(f"The test {tested_on} hold no span, so nothing can be scored. Tag more.")
    measures = _measures(evidence)
    by_type, type_scores = _by_type(evidence)
    own = Result(
        model=evidence.final.chosen.model,
        verdict=[*_in_plain_words(measures, marked.by_span), *_against_the_crf(evidence)],
        metrics=type_scores,
        headline=marked.headline.name,
        sections=[by_type, *_mistakes(marked)],
        checks=[_well_formed(evidence.tags)],
        facts={
            "scored_by": "span" if marked.by_span else "word",
            "sentences_tested": len(evidence.tested),
            "words_tested": len(marked.words),
        },
    )
    guess = "always using a word's most frequent tag"
    last_fit = ". After the test, it learned from held-out sentences too"
    return summary.summarise(evidence, measures, own, summary.Wording(tested_on, guess, last_fit))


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


def _in_plain_words(measures: dict[Metric, Score], by_span: bool) -> list[str]:
    share = {metric.name: f"{score.value:.0%}" for metric, score in measures.items()}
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


def _against_the_crf(evidence: Evidence) -> list[str]:
    if "encoder" not in evidence.marked:
        return []
    rivals = {"encoder": "The pretrained model", "crf": "the far smaller CRF"}
    says, _ = summary.contest(evidence, evidence.marked[CHOSEN].headline, rivals)
    return [says + summary.BRIEFLY * evidence.data.smoke_test]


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


def _mistakes(marked: Marked) -> list[Section]:
    """Counts only: the words themselves may be private."""
    wrong = marked.words.filter(pl.col("tag") != pl.col("prediction"))
    pairs = wrong.group_by("tag", "prediction").len().sort("len", "tag", "prediction")
    counts = {f"{tag} as {given}": count for tag, given, count in pairs.tail(12).reverse().rows()}
    caption = "The true tag, and the one given in its place. Run `predict` to see the words."
    return [Section("Commonest mistakes", [plots.bars(caption, counts, "Words")])] * bool(counts)


def _well_formed(given: pl.Series) -> Check:
    """A misspelt tag makes a type of its own."""
    tags = given.unique().sort()
    alike = tags.str.to_lowercase().str.replace_all(r"[\W_]+(\w)", "-${1}").is_duplicated()
    odd = (tags != OUTSIDE) & ~tags.str.contains(MARKED) & has_marks(given)
    if len(faulty := tags.filter(alike | odd)):
        return Check("tags-well-formed", "fail", f"These tags look misspelt: {listed(faulty)}.")
    return Check("tags-well-formed", "pass", f"None of the {len(tags)} tags looks misspelt.")
