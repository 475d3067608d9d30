"""Positive-unlabeled learning: an unmarked row may be a yes, so it is never taken for a no."""

from advisor_runtime import Candidate, Data, Result, nested_cv
from advisor_runtime.supervision.positive_unlabeled.correction import CorrectedCV
from advisor_runtime.supervision.positive_unlabeled.estimators import (
    ElkanNoto,
    NonNegativePU,
    PropensityPU,
    PUBagging,
    ReliableNegatives,
    blank_as_no,
)
from advisor_runtime.supervision.positive_unlabeled.method import applicable
from advisor_runtime.supervision.positive_unlabeled.settings import Settings
from advisor_runtime.supervision.positive_unlabeled.task import PositiveUnlabeled

from ..classifiers.models import candidates
from .evaluation import METRICS, report


def challengers() -> list[Candidate]:
    """Only these can ship. "blank_as_no" is the candidate of models.py that best predicts a mark.

    With no `alpha`, a linear method takes the penalty that was tuned in models.py.
    """
    return [
        Candidate(
            "elkan_noto",
            ElkanNoto(base="blank_as_no"),
            interpretable=True,
            description="a model of the marks, rescaled for the unmarked yeses (Elkan-Noto)",
        ),
        Candidate(
            "nnpu",
            NonNegativePU(alpha=None),
            interpretable=True,
            description="a linear model that allows for unmarked yeses (non-negative PU risk)",
        ),
        Candidate(
            "reliable_negatives",
            ReliableNegatives(spies=0.15, noise=0.1),
            interpretable=True,
            description="a linear model of the marked rows against the surest noes",
        ),
        Candidate(
            "bagging",  # on text, it runs only if `methods` in spec.yaml names it
            PUBagging(trees=50),
            description="trees, each of the marked rows against as many unmarked ones (bagging)",
        ),
        Candidate(
            "propensity",  # it runs only if spec.yaml has `marked_by`, and then it ships
            PropensityPU(alpha=None),
            interpretable=True,
            description="a linear model of the risk, fitted together with one of who gets marked",
        ),
    ]


def train(data: Data, settings: Settings) -> Result:
    """Select by how well a risk explains held-out marks, then score it as a finder of yeses."""
    task = PositiveUnlabeled(data, settings, METRICS)
    methods = [blank_as_no(), *applicable(challengers(), settings)]
    return report(CorrectedCV.of(nested_cv(task, candidates(settings.seed), methods)))
