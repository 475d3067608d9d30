"""Self-supervised pretraining: its embeddings ship only if they beat the usual features."""

from advisor_runtime import Candidate, Data, Result, nested_cv
from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.supervision.plain import against_plain, plain
from advisor_runtime.supervision.self_supervised.downstream import judge_embeddings, with_embeddings
from advisor_runtime.supervision.self_supervised.embedding import Pretrainer
from advisor_runtime.supervision.self_supervised.linear_probe import Probe, applicable

from ..binary.evaluation import report, task
from ..classifiers.models import candidates
from ..networks.masked.pretext import pretext
from ..networks.mlp.network import design


def probes(pretrainer: Pretrainer) -> list[Candidate]:
    """Each fits `head`, a candidate of models.py, to one representation of the rows."""
    return [
        Candidate("raw", Probe(pretrainer, "raw"), deployable=False),
        Candidate("ready_made", Probe(pretrainer, "ready_made"), deployable=False),
        Candidate("untrained", Probe(pretrainer, "untrained"), deployable=False),
        Candidate("embeddings", Probe(pretrainer, "embeddings", head="linear")),
        Candidate("combined", Probe(pretrainer, "combined", head="linear")),
    ]


def train(data: Data, settings: SupervisedSettings) -> Result:
    """Pretraining reads no label, and never sees a fold's test rows."""
    problem = task(data, settings)
    pretrainer = Pretrainer(design, pretext, data, settings, problem)
    challengers = [plain("the labelled rows alone"), *applicable(probes(pretrainer))]
    cv = nested_cv(problem, candidates(settings.seed), challengers)
    evidence = against_plain(cv, "Pretraining"), judge_embeddings(cv, pretrainer)
    return with_embeddings(report(cv).leading_with(*evidence), pretrainer)
