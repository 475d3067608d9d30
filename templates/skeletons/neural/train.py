"""A neural network challenges the simpler candidates, and ships only if it clearly wins."""

from advisor_runtime import Candidate, Data, Result, nested_cv
from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.nn.estimator import NeuralNetwork
from advisor_runtime.supervision.plain import against_plain, plain

from ..binary.evaluation import report, task
from ..classifiers.models import candidates
from ..networks.mlp.network import ABOUT, NAME, design


def networks() -> list[Candidate]:
    """Each stops early on one inner fold, where it must win by `margin` standard errors."""
    return [
        Candidate(NAME, NeuralNetwork(design, margin=2), description=ABOUT),
    ]


def train(data: Data, settings: SupervisedSettings) -> Result:
    """Inner folds tune, stop and select. Outer folds, split as in spec.yaml, only score."""
    challengers = [plain("the best simpler model"), *networks()]
    cv = nested_cv(task(data, settings), candidates(settings.seed), challengers)
    return report(cv).leading_with(against_plain(cv, "The network"))
