"""Self-supervised pretraining, judged by linear probes on whatever labels there are."""

from advisor_runtime import Candidate, Data, Metric, Result, nested_cv
from advisor_runtime.metrics.classification import accuracy, roc_auc
from advisor_runtime.metrics.regression import rmse
from advisor_runtime.supervision.self_supervised.embedding import Pretrainer, Settings
from advisor_runtime.supervision.self_supervised.evaluation import pretraining_health, tests_of
from advisor_runtime.supervision.self_supervised.linear_probe import Probe, applicable
from advisor_runtime.supervision.self_supervised.method import (
    holdout,
    scope,
    unmeasured,
    usefulness,
)
from advisor_runtime.supervision.self_supervised.probe_task import probe_task

from ..networks.masked.pretext import pretext
from ..networks.mlp.network import design

# For each kind of target; the first is the headline. Metric.from_sklearn("f1") adds another.
BINARY: list[Metric] = [roc_auc]
MULTICLASS: list[Metric] = [accuracy]
REGRESSION: list[Metric] = [rmse]


def probes(pretrainer: Pretrainer, head: Candidate) -> list[Candidate]:
    """The same `head` on each representation of the rows. Any other candidate can join them."""
    return [
        Candidate("raw", Probe(pretrainer, "raw", head)),
        Candidate("ready_made", Probe(pretrainer, "ready_made", head)),
        Candidate("untrained", Probe(pretrainer, "untrained", head)),
        Candidate("embeddings", Probe(pretrainer, "embeddings", head)),
        Candidate("combined", Probe(pretrainer, "combined", head)),
    ]


def train(data: Data, settings: Settings) -> Result:
    """Judge the procedure on rows that pretraining never saw, then run it for the export."""
    metrics = {"binary": BINARY, "multiclass": MULTICLASS, "regression": REGRESSION}
    task, why_not = probe_task(data, settings, metrics)
    pretrainer = Pretrainer(design, pretext, data, settings, task)
    if task:
        linear = task.objective.linear(alpha=3)
        path = {"alpha": [300, 30, 3, 0.3]}
        head = Candidate("linear", linear, path=path, description="a linear model")
        cv = nested_cv(task, [], applicable(probes(pretrainer, head)), refit=False)
        use, tests = usefulness(cv), tests_of(cv, pretrainer)
    else:
        use, tests = unmeasured(why_not), holdout(pretrainer)
    health = pretraining_health(pretrainer, tests)
    return Result.of(pretrainer.final.exporter, [use, health, scope(pretrainer, tests, health)])
