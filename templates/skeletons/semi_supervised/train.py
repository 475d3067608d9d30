"""Semi-supervised learning: each method must clearly beat the labelled rows alone."""

from advisor_runtime import Candidate, Data, Result, nested_cv
from advisor_runtime.supervision.plain import plain
from advisor_runtime.supervision.semi_supervised.label_spreading import LabelSpreading
from advisor_runtime.supervision.semi_supervised.method import applicable, unlabelled_rows
from advisor_runtime.supervision.semi_supervised.self_training import CoTraining, SelfTraining
from advisor_runtime.supervision.semi_supervised.settings import Settings

from ..binary.evaluation import report, task
from ..classifiers.models import candidates


def challengers() -> list[Candidate]:
    """Each builds on "plain", the best candidate of models.py. `base` can name another."""
    return [
        Candidate(
            "self_training",
            SelfTraining(base="plain", max_rounds=10),
            description="a model that also learned from its own guesses at the missing labels",
        ),
        Candidate(
            "spreading",
            LabelSpreading(base="plain", neighbours=7, alpha=0.9),
            description="labels spread between similar rows, averaged with the plain model",
        ),
        Candidate(
            "co_training",
            CoTraining(base="plain", max_rounds=10),
            description="two models on different columns that guessed labels for each other",
        ),
    ]


def train(data: Data, settings: Settings) -> Result:
    """Pseudo-labels are only ever learned from. Stopping, selecting and scoring use true labels."""
    problem = task(data, settings)
    methods, untried = applicable(challengers(), problem)
    cv = nested_cv(problem, candidates(settings.seed), [plain("the labelled rows alone"), *methods])
    return report(cv).leading_with(unlabelled_rows(cv, untried))
