"""Semi-supervised learning: each method must clearly beat the labelled rows alone."""

from dataclasses import replace

from advisor_runtime import Candidate, Data, Result, nested_cv
from advisor_runtime.nn.design import Design
from advisor_runtime.nn.estimator import NeuralNetwork
from advisor_runtime.supervision.plain import plain
from advisor_runtime.supervision.semi_supervised.consistency import Consistency, with_and_without
from advisor_runtime.supervision.semi_supervised.label_spreading import LabelSpreading
from advisor_runtime.supervision.semi_supervised.method import applicable, unlabelled_rows
from advisor_runtime.supervision.semi_supervised.self_training import CoTraining, SelfTraining
from advisor_runtime.supervision.semi_supervised.settings import Settings

from ..binary.evaluation import report, task
from ..classifiers.models import candidates
from ..networks.mlp.network import ABOUT, NAME, design

SELF_TRAINED = "a model that also learned from its own guesses at the missing labels"
SPREAD = "labels spread between similar rows, averaged with the plain model"
CO_TRAINED = "two models on different columns that guessed labels for each other"
CONSISTENT = "the same network, held to one answer for altered unlabelled rows"


def challengers() -> list[Candidate]:
    """Each builds on "plain", the best model of the labelled rows. `base` can name another."""
    return [
        Candidate("self_training", SelfTraining(max_rounds=10), description=SELF_TRAINED),
        Candidate("spreading", LabelSpreading(neighbours=7, alpha=0.9), description=SPREAD),
        Candidate("co_training", CoTraining(max_rounds=10), description=CO_TRAINED),
    ]


def paired(data: Data) -> Design:
    """Both networks take the same steps: fewer, since one's are dearer, but in more epochs."""
    usual = design(data)
    least, most = usual.schedule.epochs
    examples = usual.schedule.examples / (8 if usual.describe else 4)
    schedule = replace(usual.schedule, examples=examples, epochs=(least, 3 * most))
    return replace(usual, schedule=schedule)


def train(data: Data, settings: Settings) -> Result:
    """The network first runs without the unlabelled rows, so they get no credit for its gains."""
    problem = task(data, settings)
    alone = Candidate(NAME, NeuralNetwork(paired), description=f"{ABOUT}, on labelled rows alone")
    methods, untried = applicable(challengers(), problem)
    if len(problem.unlabelled):
        methods.append(Candidate("consistency", Consistency(paired), description=CONSISTENT))
    rivals = [alone, plain("the labelled rows alone")]
    cv = nested_cv(problem, candidates(settings.seed), [*rivals, *methods])
    networks = with_and_without(cv, NAME, "consistency")
    return report(cv).leading_with(unlabelled_rows(cv, untried), networks)
