"""The diagnostics of a tagger: unseen words, scores by type, confusions, and misspelt tags."""

from dataclasses import replace

import numpy as np
import polars as pl

from advisor_runtime.features.tokens import words_of
from advisor_runtime.metrics.metric import Metric, Score
from advisor_runtime.metrics.ratios import measure
from advisor_runtime.model_selection import performance
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.reporting import plots
from advisor_runtime.reporting.result import Check, Evidence, Grid, Section
from advisor_runtime.utils.errors import listed

from .metrics import TaggedWords, span_f1, span_precision, span_recall, unjoined, word_accuracy
from .spans import MARKED, OUTSIDE, has_marks, spans_of
from .tagger import Tagger
from .task import SequenceTagging

MOST_TYPES = 30
FEW = 10  # spans or words of one type; a score on fewer says little
CV = CrossValidation[SequenceTagging]


def _tagged(cv: CV) -> TaggedWords:
    words = unjoined(cv.y, cv.predictions()).with_columns(words_of(cv.tested.table)["word"])
    return TaggedWords(words, cv.task.by_span)


def spans_found(cv: CV) -> Evidence:
    """Precision and recall in plain words, where the tags mark spans."""
    if not cv.task.by_span or cv.score(span_precision).low is None:
        return Evidence()
    sentence = (
        f"It finds {cv.score(span_recall).value:.0%} of the spans, such as names, with the right "
        f"type and both ends exact. Of those that it marks, {cv.score(span_precision).value:.0%} "
        "are right."
    )
    return Evidence(verdict=[sentence])


def seen_and_new(cv: CV) -> Evidence:
    """The score in and out of the training vocabulary, which tells reading from remembering."""
    tagged, seen = _tagged(cv), _seen(cv)
    metric, items = (span_recall, "spans") if cv.task.by_span else (word_accuracy, "words")
    found: dict[Metric, Score] = {}
    for name, among, occurs in [("new", ~seen, "never occurred"), ("seen", seen, "occurred")]:
        count = tagged.items.filter(among)["true"].sum()
        meaning = f"For the {count:,} {items} that {occurs} in training."
        part = replace(metric, name=f"{metric.name}_{name}", label=f"{metric.label}, {name}")
        score = measure(cv.resampler, metric, tagged.counts(among))
        if count >= FEW and score.low is not None:
            found[replace(part, meaning=meaning)] = score
    scores, verdict = {part.name: score for part, score in found.items()}, []
    if len(found) == 2:
        new, met = (f"{score.value:.0%}" for score in found.values())
        verdict.append(
            f"It gets {met} of the {items} that it met in training, and {new} of new ones. The "
            "more that your future texts differ from these, the more the second figure counts."
        )
    table = [performance.metrics_table(list(found), scores)] if found else []
    return Evidence(verdict=verdict, metrics=scores, sections=[Section("Seen and new", table)])


def _seen(cv: CV) -> pl.Expr:
    """Whether an item's text was an item in the sentences that its fold learned from."""
    task, tests = cv.task, []
    for fold, own in zip(cv.folds, cv.by_fold(np.arange(len(cv.rows))), strict=True):
        words = task.training(task.inner_fold(fold.train), "").words()
        texts = spans_of(words, "tag")["text"] if task.by_span else words["word"]
        known = pl.col("text").str.to_lowercase().is_in(texts.str.to_lowercase().implode())
        tests.append(known & pl.col("sentence").is_between(own[0], own[-1]))
    return pl.any_horizontal(tests)


def by_type(cv: CV) -> Evidence:
    """F1, precision and recall for each of the commonest types."""
    tagged, rows, scores = _tagged(cv), [], {}
    true = tagged.items.filter("true")
    counts = true["type"].value_counts().sort("count", "type", descending=[True, False])
    for name, count in counts.head(MOST_TYPES).iter_rows():
        terms = tagged.counts(pl.col("type") == name)
        found = [measure(cv.resampler, m, terms) for m in (span_f1, span_precision, span_recall)]
        rows.append([name, f"{count:,}", *(found if count >= FEW else ["too few", "", ""])])
        if count >= FEW and found[0].low is not None:
            scores[name] = found[0]
    grid = Grid(["Type", "In the test", "F1", "Precision", "Recall"], rows)
    caption = "A type that scores low needs more examples, or a clearer rule for marking it."
    plot = [plots.intervals(caption, scores, "F1, 95% interval")] if scores else []
    return Evidence(
        metrics={f"f1:{name}": score for name, score in scores.items()},
        sections=[Section("By type", [*plot, grid])],
    )


def confusions(cv: CV) -> Evidence:
    """The commonest mistakes. Counts only: the words themselves may be private."""
    wrong = unjoined(cv.y, cv.predictions()).filter(pl.col("tag") != pl.col("prediction"))
    pairs = wrong.group_by("tag", "prediction").len().sort("len", "tag", "prediction")
    counts = {f"{tag} as {given}": count for tag, given, count in pairs.tail(12).reverse().rows()}
    caption = "The true tag, and the one given in its place. Run `predict` to see the words."
    blocks = [plots.bars(caption, counts, "Words")] if counts else []
    return Evidence(sections=[Section("Commonest mistakes", blocks)])


def well_formed_tags(cv: CV) -> Evidence:
    """A misspelt tag makes a type of its own."""
    tags = cv.task.tags.unique().sort()
    alike = tags.str.to_lowercase().str.replace_all(r"[\W_]+(\w)", "-${1}").is_duplicated()
    odd = (tags != OUTSIDE) & ~tags.str.contains(MARKED) & has_marks(cv.task.tags)
    evidence = f"None of the {len(tags)} tags looks misspelt."
    if len(faulty := tags.filter(alike | odd)):
        evidence = f"These tags look misspelt: {listed(faulty)}."
    return Evidence(checks=[Check.of("tags-well-formed", not len(faulty), evidence)])


def scope(cv: CV, shipped: Tagger) -> Evidence:
    """Which sentences the score holds for, and which the shipped tagger learned from."""
    usual = performance.scope(cv, cv.task.tested_on, "refit with the held-out sentences too")
    facts = {
        "scored_by": "span" if cv.task.by_span else "word",
        "sentences_tested": len(cv.rows),
        "words_tested": len(words_of(cv.tested.table)),
    }
    verdict = list(usual.verdict)
    if shipped.skipped_:
        verdict.append(
            f"To save time, the last fit left out {shipped.skipped_:,} of the "
            f"{len(cv.task.data):,} sentences. To use more, raise `max_words` in models.py."
        )
    return Evidence(verdict=verdict, facts=usual.facts | facts)
