"""What the semi-supervised estimators share: which rows they use, and when they may ship."""

from abc import abstractmethod
from dataclasses import replace

from advisor_runtime.data.dataset import Data, Style
from advisor_runtime.data.random_subsets import sampled
from advisor_runtime.model_selection.candidate import CVEstimator
from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.supervision.covariate_shift import compare
from advisor_runtime.tasks.supervised.task import SupervisedTask, narrowed

from .settings import Settings


class UsesUnlabelled(CVEstimator):
    """Guessed labels are only ever learned from. Stopping, choosing and scoring use true ones."""

    def why_not(self, task: SupervisedTask) -> str | None:
        """The reason that it cannot run on a task, if there is one."""
        return None

    @abstractmethod
    def fit_with(self, training: TrainingSet, unlabelled: Data) -> FittedCandidate:
        """Learn from the labelled rows and from some unlabelled ones."""

    def fit_cv(self, training: TrainingSet, style: Style) -> FittedCandidate:
        """Where a fold leaves it nothing to work with, it is the best model so far."""
        settings, rival = narrowed(training.settings, Settings), training.best()
        unlabelled = sampled(training.unlabelled, settings.max_unlabelled, settings.seed)
        if not len(unlabelled):
            return replace(rival, description="")
        fitted = self.fit_with(training, unlabelled)
        if training.best([rival, fitted]) is fitted and is_withheld(training):
            return replace(fitted, deployable=False)
        return fitted


def is_withheld(training: TrainingSet) -> bool:
    """True labels can vouch for a method only on rows like their own."""
    if narrowed(training.settings, Settings).trust_unlike_rows:
        return False
    found = compare(training.unlabelled, training.data, training.settings)
    return found is not None and found.unlike
