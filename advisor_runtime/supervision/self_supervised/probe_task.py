"""The supervised task by which a few labels judge embeddings that are learned without them."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from advisor_runtime.data.dataset import Data
from advisor_runtime.data.labels import read_labels
from advisor_runtime.data.random_subsets import at_most
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.model_selection.splits import Fold
from advisor_runtime.model_selection.task import Metrics, as_metrics
from advisor_runtime.settings import Settings
from advisor_runtime.tasks.classification.objectives import BinaryLogLoss, MulticlassLogLoss
from advisor_runtime.tasks.regression.objectives import SquaredError
from advisor_runtime.tasks.supervised.task import SupervisedTask
from advisor_runtime.tasks.unsupervised.rows import require_rows
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.blame import OwnerError
from advisor_runtime.utils.errors import InputError

PROBE_ROWS = 2_000  # labelled rows to judge by; any others join the pretraining
NO_LABELS = "No row has a label. Label a hundred at random, and name that column as `target`."


class ProbeTask(SupervisedTask):
    """`metrics` has a list for each kind of target: binary, multiclass and regression."""

    side_by_side = False

    def __init__(self, data: Data, settings: Settings, metrics: Mapping[str, Metrics]) -> None:
        super().__init__(data, _for_probes(data, settings), metrics["binary"])
        labels, judged = self.target, np.zeros(len(data), dtype=bool)
        judged[at_most(np.flatnonzero(labels.known), PROBE_ROWS, settings.seed)] = True
        self.data, self.y, self.unlabelled = (
            data.take(judged),
            labels.values[judged],
            data.take(~judged),
        )
        if self.y.ndim > 1 or len(labels.classes) == 2:
            self.objective = BinaryLogLoss()
        elif labels.classes:
            self.objective = MulticlassLogLoss(len(labels.classes))
        else:
            self.objective = SquaredError()
        self.metrics = as_metrics(metrics[self.objective.kind])
        self.strata = _first_column(self.y) if labels.classes else None

    def inner_folds(self, data: Data, y: Floats, final: bool) -> list[Fold]:
        strata = None if self.strata is None else _first_column(y)
        return splits.inner_folds(data, self.settings, strata)

    def labels(self, y: Floats) -> Any:
        return y.astype(int) if self.classes else y

    def decide(self, predicted: Floats) -> Any:
        if self.objective.kind == "multiclass":
            return predicted.argmax(axis=1)
        return (predicted >= 0.5).astype(int) if self.classes else predicted

    def probabilities(self, predicted: Floats) -> Floats | None:
        if not self.classes:
            return None
        return np.column_stack([1 - predicted, predicted]) if predicted.ndim == 1 else predicted


def probe_task(
    data: Data, settings: Settings, metrics: Mapping[str, Metrics]
) -> tuple[ProbeTask | None, str]:
    """The task that the target gives, or else the reason that it gives none."""
    require_rows(len(data), "learn embeddings from")
    if not any(data.table[name].count() for name in settings.target):
        return None, NO_LABELS
    read_labels(data.table, settings)  # a target that cannot be read is a fault, and no mere lack
    try:
        task = ProbeTask(data, settings, metrics)
        task.outer_folds()
    except OwnerError:
        raise
    except InputError as error:
        return None, str(error)
    return task, ""


def _for_probes(data: Data, settings: Settings) -> SupervisedSettings:
    shared = {key: value for key, value in settings if key in Settings.model_fields}
    labels = read_labels(data.table, settings)
    if labels.output in ("ordered", "count") and labels.guessed:  # they may as well be codes
        shared["output"] = "category"
    return SupervisedSettings(**shared | {"models": None})


def _first_column(y: Floats) -> Floats:
    return y.reshape(len(y), -1)[:, 0]
