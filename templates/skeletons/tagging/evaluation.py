"""How the tagger is scored, and what its report shows."""

from advisor_runtime import CrossValidation, Data, Metric, Result
from advisor_runtime.model_selection.performance import performance
from advisor_runtime.model_selection.subgroups import by_subgroup
from advisor_runtime.tasks.sequence_tagging.metrics import (
    span_f1,
    span_precision,
    span_recall,
    word_accuracy,
)
from advisor_runtime.tasks.sequence_tagging.report import (
    by_type,
    confusions,
    scope,
    seen_and_new,
    spans_found,
    well_formed_tags,
)
from advisor_runtime.tasks.sequence_tagging.tagger import Settings, Tagger
from advisor_runtime.tasks.sequence_tagging.task import SequenceTagging

# The first of a list is the headline. One of scikit-learn's, such as
# Metric.from_sklearn("f1_macro"), is scored by word.
SPAN_METRICS: list[Metric] = [span_f1, span_precision, span_recall]  # for tags such as B-city
WORD_METRICS: list[Metric] = [word_accuracy]  # for tags such as parts of speech


def task(data: Data, settings: Settings) -> SequenceTagging:
    """Candidates are selected by F1 on whole spans or, if the tags mark none, by accuracy."""
    return SequenceTagging(data, settings, SPAN_METRICS, WORD_METRICS)


def report(cv: CrossValidation[SequenceTagging], tagger: Tagger) -> Result:
    """Every score comes from sentences that the scored tagger never saw."""
    return Result.of(
        tagger,
        [
            performance(cv, guess="always using a word's most frequent tag"),
            spans_found(cv),
            seen_and_new(cv),
            scope(cv, tagger),
            by_type(cv),
            confusions(cv),
            well_formed_tags(cv),
            by_subgroup(cv),
        ],
    )
