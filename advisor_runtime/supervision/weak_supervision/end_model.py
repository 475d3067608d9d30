"""The end model, which learns from a label model's labels, and the candidates made of the two."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np
import polars as pl
from sklearn.base import clone
from sklearn.utils.validation import has_fit_parameter

from advisor_runtime.data.dataset import Data, Style
from advisor_runtime.model_selection.candidate import BestSoFar, Candidate, CVEstimator
from advisor_runtime.model_selection.objective import EncodedModel
from advisor_runtime.model_selection.selection import (
    FittedCandidate,
    Loss,
    Model,
    one_standard_error,
)
from advisor_runtime.model_selection.settings import SupervisedSettings
from advisor_runtime.model_selection.task import by_name
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.models.ensemble import WeightedAverage
from advisor_runtime.supervision.refit import joined
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.blame import OwnerError
from advisor_runtime.utils.errors import listed

from .label_models import LabelModel, Votes
from .weak_labels import Panel

CHECKED_ONLY, BOTH = "checked_only", "both"


def model_of(label_model: str) -> str:
    """The name of the end model that a label model teaches."""
    return f"model_of_{label_model}"


@dataclass(frozen=True)
class Voting:
    """A fitted label model, which asks the panel about each row."""

    panel: Panel
    label_model: LabelModel

    def predict(self, table: pl.DataFrame) -> Floats:
        return self.panel.classes.shaped(self.label_model.predict_proba(self.panel.votes(table)))


@dataclass(frozen=True)
class WeakSupervision:
    """The first label model is the plain one. `trusted` names the one to use with no judge."""

    panel: Panel
    label_models: Sequence[Candidate]
    end_model: Candidate
    trusted: str

    def __post_init__(self) -> None:
        if self.trusted not in (named := by_name(self.label_models)):
            raise OwnerError(
                f'label_models.py trusts "{self.trusted}", which is not one of its label models: '
                f"{listed(named) or 'there are none'}."
            )
        for each in self.label_models:
            if not isinstance(each.estimator, LabelModel):
                raise OwnerError(
                    f"{each.place}: a label model reads votes, so it must subclass LabelModel. A "
                    "classifier belongs in end_model, or in models.py."
                )
        for each in [*self.label_models, self.end_model]:
            if each.grid or each.path or isinstance(each.estimator, CVEstimator):
                raise OwnerError(
                    f'{each.place}: "{each.name}" sees no true label, so it cannot be tuned or '
                    "stopped early. Give it a plain estimator, with no grid or path."
                )

    @property
    def plain(self) -> str:
        """The name of the plain label model."""
        return self.label_models[0].name

    @property
    def about(self) -> dict[str, str]:
        """What a report calls each label model, and each end model."""
        end = self.end_model.description or type(self.end_model.estimator).__name__
        votes = {each.name: each.about for each in self.label_models}
        return votes | {model_of(name): f"{end} trained on {vote}" for name, vote in votes.items()}

    def fit_label_models(self, votes: Votes, seed: int) -> dict[str, tuple[LabelModel, Floats]]:
        """Each label model, with its probabilities for the rows that it was fitted on."""
        fitted = {}
        for each in self.label_models:
            with each.blamed():
                (model := each.unfitted(seed)).fit(votes)
                probabilities = np.asarray(model.predict_proba(votes), dtype=float)
                if probabilities.shape != votes.counts.shape or np.isnan(probabilities).any():
                    raise ValueError("predict_proba must give a number for each row and class.")
            fitted[each.name] = model, probabilities
        return fitted

    def fit(self, data: Data, settings: SupervisedSettings) -> dict[str, Model]:
        """Fit each label model, and an end model on its labels. No true label is used."""
        votes, objective = self.panel.votes(data.table), self.panel.classes.objective
        voted = np.flatnonzero(votes.counts.any(axis=1))
        rows = TrainingSet(data, np.empty(0), [], objective, settings, data.take(np.arange(0)))
        with self.end_model.blamed():
            estimator, style, encoder, x = self.end_model.prepared(rows, {})
        models: dict[str, Model] = {}
        for name, (fitted, probabilities) in self.fit_label_models(votes, settings.seed).items():
            models[name] = models[model_of(name)] = Voting(self.panel, fitted)
            winners, ranked = probabilities[voted].argmax(axis=1), np.sort(probabilities[voted])
            if len(np.unique(winners)) < 2:
                continue
            lead = ranked[:, -1] - ranked[:, -2]  # a close vote teaches little
            weights = lead / lead.mean() if has_fit_parameter(estimator, "sample_weight") else None
            with self.end_model.blamed():
                end = objective.fit(clone(estimator), x[voted], winners, weights)
            models[model_of(name)] = EncodedModel(encoder, end, objective, style)
        return models

    def challengers(self) -> list[Candidate]:
        """The best model of the checked rows, each label model and end model, and an average."""
        about, end = self.about, self.end_model
        checked = "the best model of the checked rows alone"
        found = [Candidate(CHECKED_ONLY, BestSoFar(), interpretable=True, description=checked)]
        for each in self.label_models:
            for name, like in {each.name: each, model_of(each.name): end}.items():
                found.append(
                    Candidate(
                        name,
                        _FromVotes(self, name),
                        deployable=like.deployable,
                        interpretable=like is each or end.interpretable,
                        description=about[name],
                        place=like.place,
                    )
                )
        both = Candidate(
            BOTH,
            _Average(model_of(self.trusted), CHECKED_ONLY),
            interpretable=end.interpretable,
            description="an average of the models trained on votes and on the checked rows",
        )
        return [*found, both]

    def select(
        self, candidates: Sequence[FittedCandidate], loss: Loss, units: Ints
    ) -> FittedCandidate:
        """The one-standard-error rule, with the votes first: they need no checked labels."""
        named = {each.name: each for each in candidates}
        votes = [name for each in self.label_models for name in (each.name, model_of(each.name))]
        return one_standard_error([named[n] for n in [*votes, CHECKED_ONLY, BOTH]], loss, units)


class _FromVotes(CVEstimator):
    """Fitted on unchecked rows, and calibrated on the checked ones."""

    needs_labels = False

    def __init__(self, method: WeakSupervision, name: str) -> None:
        self.method, self.name = method, name

    def __sklearn_clone__(self) -> Self:
        return self

    def fit_cv(self, training: TrainingSet, style: Style) -> FittedCandidate:
        pool = training.unlabelled
        if len(pool) < len(training.data):  # so few that the votes on checked rows count too
            pool = joined(pool, training.data)
        models = training.shared(WeakSupervision, partial(self.method.fit, pool, training.settings))
        model = models[self.name]
        fitted = training.calibrated(model, model.predict(training.data.table[training.inner_rows]))
        if isinstance(model, Voting) and not model.panel.on_call:
            about = f"{self.method.about[self.name]}, which a new row will not have"
            return replace(fitted, deployable=False, description=about)
        return fitted


class _Average(CVEstimator):
    """Equal weights, since the checked rows are too few to set any."""

    needs_labels = False

    def __init__(self, first: str, second: str) -> None:
        self.first, self.second = first, second

    def fit_cv(self, training: TrainingSet, style: Style) -> FittedCandidate:
        first, second = training.fitted(self.first), training.fitted(self.second)
        model = WeightedAverage([first.model, second.model], [0.5, 0.5])
        fitted = training.calibrated(model, (first.out_of_fold + second.out_of_fold) / 2)
        return replace(fitted, deployable=first.deployable and second.deployable)
