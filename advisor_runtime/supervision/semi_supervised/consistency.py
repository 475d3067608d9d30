"""Consistency regularisation (as in FixMatch): a small change must not sway a network."""

from dataclasses import replace

import torch
from pydantic import Field
from torch import Tensor

from advisor_runtime.data.dataset import Data
from advisor_runtime.model_selection import splits
from advisor_runtime.model_selection.cross_validation import CrossValidation
from advisor_runtime.model_selection.selection import FittedCandidate
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.nn import loop
from advisor_runtime.nn.design import Design, MakeDesign, without_target
from advisor_runtime.nn.estimator import NeuralNetwork, Penalty, validation_fold
from advisor_runtime.nn.heads import Feed, Headed, Target
from advisor_runtime.project.approach import Approach
from advisor_runtime.reporting.result import Evidence
from advisor_runtime.tasks.supervised.task import SupervisedTask, narrowed

from . import method, settings
from .challenger import UsesUnlabelled


class Settings(settings.Settings, loop.Options):
    """`consistency_weight` is what the unlabelled rows count for, beside the labelled ones."""

    consistency_weight: float = Field(1, gt=0, le=100)


def around(task: Approach) -> Approach:
    """Wrap a supervised task."""
    return method.around(task, Settings)


class Consistency(UsesUnlabelled, NeuralNetwork):
    """The answer for an unlabelled row becomes the label of a copy that was augmented twice."""

    needs_labels = True
    label = "consistency"

    def __init__(self, design: MakeDesign, margin: float = 2, unlabelled_ratio: int = 2) -> None:
        """A batch has `unlabelled_ratio` such rows for each labelled one."""
        NeuralNetwork.__init__(self, design, margin)
        self.unlabelled_ratio = unlabelled_ratio

    def fit_with(self, training: TrainingSet, unlabelled: Data) -> FittedCandidate:
        """It uses only the unlabelled rows that give none of its held-out rows away."""
        held_out = training.data.take(validation_fold(training)[0].test)
        unlabelled = splits.apart_from(unlabelled, held_out, training.settings.split)
        design = self.design(without_target(training.data))
        if not len(unlabelled):
            return replace(self.fit_design(training, design), deployable=False)
        return self.fit_design(training, design, self.penalty(design, training, unlabelled))

    def penalty(self, design: Design, training: TrainingSet, unlabelled: Data) -> Penalty:
        """The term of the loss that the unlabelled rows give."""
        x, others = Feed.of(design, training.data)(unlabelled.table)
        options = narrowed(training.settings, Settings)

        def loss(net: Headed, target: Target) -> Tensor:
            at = torch.randint(len(x), (self.unlabelled_ratio * design.schedule.batch,)).numpy()
            rows, beside = loop.tensor(x[at]), loop.tensor(others[at])
            with torch.no_grad():
                answers = target.predicted(net.eval()(rows, beside))
            raw = net.train()(design.augment(design.augment(rows)), beside)
            labels, sure = sure_labels(answers, target.kind, options.confident_from)
            share = float(options.consistency_weight * sure.float().mean())
            return share * target.loss(raw[sure], labels[sure]) if share else 0 * raw.sum()

        return loss


def sure_labels(answers: Tensor, kind: str, confident_from: float) -> tuple[Tensor, Tensor]:
    """Pseudo-labels from a network's answers, and which to use. Every number is as sure."""
    if kind == "multiclass":
        return answers.argmax(dim=1), answers.amax(dim=1) >= confident_from
    if kind == "binary":
        return answers.round(), torch.maximum(answers, 1 - answers) >= confident_from
    return answers, torch.ones_like(answers, dtype=torch.bool)


def with_and_without(cv: CrossValidation[SupervisedTask], alone: str, both: str) -> Evidence:
    """The scores of one network from the labelled rows `alone`, and with consistency."""
    if both not in cv.names:
        return Evidence()
    sentence = (
        f"The network scores {cv.score(cv.headline, alone)} from the labelled rows alone, and "
        f"{cv.score(cv.headline, both)} with consistency on the unlabelled ones."
    )
    return Evidence(verdict=[sentence])
