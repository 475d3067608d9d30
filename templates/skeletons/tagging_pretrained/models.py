"""The candidate taggers."""

from advisor_runtime import Candidate
from advisor_runtime.nn.loop import Schedule
from advisor_runtime.tasks.sequence_tagging.crf import CRF
from advisor_runtime.tasks.sequence_tagging.tagger import MostFrequentTag
from advisor_runtime.tasks.sequence_tagging.transformer import FineTunedTagger

from ..tagging.word_features import word_features
from .network import TokenClassifier


def candidates() -> list[Candidate]:
    """Simplest first. A later one is selected only if it is better by over one standard error.

    Each is a `Tagger`, and may have a `grid`, such as {"c1": [0.01, 0.1, 1]}. One of scikit-learn's
    classifiers joins as WordClassifier(LogisticRegression(), word_features).
    """
    return [
        Candidate("guess", MostFrequentTag(), description="each word's most frequent tag"),
        Candidate(
            "crf",
            CRF(word_features, c1=0.05, c2=0.02, max_iterations=60, max_words=300_000),
            description="a conditional random field (CRF) on spelling and neighbouring words",
        ),
        Candidate(
            "encoder",
            FineTunedTagger(
                TokenClassifier,
                # An example is a bundle of about 190 word pieces.
                Schedule(examples=520, epochs=(1, 8), batch=2, rate=2e-4),
                refit_schedule=Schedule(examples=156, epochs=(1, 2), batch=2, rate=1e-4),
                max_words=80_000,
            ),
            description="a fine-tuned pretrained language model",
        ),
    ]
