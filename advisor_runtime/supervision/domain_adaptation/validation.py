"""Three ways to validate an adapter: at the destination, by site, and by importance weights."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from threading import Lock
from typing import Self

import numpy as np

from advisor_runtime.columns.reader import as_codes
from advisor_runtime.data.dataset import Data, Style
from advisor_runtime.model_selection.candidate import Candidate, CVEstimator
from advisor_runtime.model_selection.cross_validation import CrossValidation, nested_cv
from advisor_runtime.model_selection.selection import (
    BASELINE,
    FittedCandidate,
    Loss,
    Model,
    one_standard_error,
)
from advisor_runtime.model_selection.splits import apart_from
from advisor_runtime.model_selection.training_set import TrainingSet
from advisor_runtime.supervision.plain import PLAIN, plain
from advisor_runtime.supervision.refit import joined
from advisor_runtime.tasks.supervised.task import SupervisedTask
from advisor_runtime.utils.arrays import Floats, Ints

from .domains import Domains, T
from .supervised import SupervisedAdapter
from .unsupervised import Adapter, ImportanceWeighting, Source, UnsupervisedAdapter

SOURCE_ONLY, UNADAPTED = "source_only", "the unadapted model"
PLENTY = 1_000  # unlabelled rows, beside which the inputs of the labelled ones add nothing


def source_only_cv(source: T, candidates: Sequence[Candidate]) -> CrossValidation[T]:
    """Train and test at home, with no adaptation."""
    return nested_cv(source, candidates, [plain(UNADAPTED)])


def destination_cv(
    destination: T, home: CrossValidation[T], challengers: Sequence[Candidate]
) -> CrossValidation[T]:
    """Nested cross-validation on the new place's labels, with the source's models as given."""
    library, sources = home.search.library, home.final.training_sets
    adapters = {c.name: c.estimator for c in challengers if isinstance(c.estimator, Adapter)}
    for source in sources:  # here, since the folds that share them run side by side
        for adapter in adapters.values():
            source.fitted(adapter.base)
    design = _AtDestination(
        sources,
        apart_from(destination.unlabelled, destination.data, destination.settings.split),
        [name for name, each in adapters.items() if isinstance(each, UnsupervisedAdapter)],
    )
    shown = [
        Candidate(
            name,
            _FromSource(name, design),
            deployable=False,
            interpretable=library[name].interpretable,
            description=f"{library[name].about}, from the source",
            place=library[name].place,
        )
        for name in home.search.own
        if name != BASELINE
    ]
    # Where the model must be readable, the source's choice is.
    unadapted = Candidate(
        SOURCE_ONLY,
        _FromSource(PLAIN, design),
        interpretable=library[home.selected].interpretable,
        description=UNADAPTED,
    )
    rivals = [unadapted, plain(UNADAPTED), *map(design.bound, challengers)]
    return nested_cv(destination, [library[BASELINE], *shown], rivals)


def leave_site_out_cv(
    source: T, candidates: Sequence[Candidate], challengers: Sequence[Candidate], domains: Domains
) -> CrossValidation[T]:
    """Each site in turn plays the new place: its inputs are seen, and its labels only scored."""
    destination = domains.destination.data if domains.destination else None
    design = _BySite(source.data, destination)
    usable = [
        design.bound(c) for c in challengers if not isinstance(c.estimator, SupervisedAdapter)
    ]
    if destination is None:
        usable = [replace(each, deployable=False) for each in usable]
    return nested_cv(source, candidates, [plain(UNADAPTED), *usable])


def importance_weighted_cv(
    source: T, candidates: Sequence[Candidate], challengers: Sequence[Candidate], domains: Domains
) -> CrossValidation[T]:
    """With one source, each held-out row counts by how like the new place it is.

    That can judge importance weighting. Only a second site, or labels from there, can judge others.
    """
    if not domains.destination:
        return source_only_cv(source, candidates)
    design = _ByImportance(domains.destination.data)
    usable = [design.bound(c) for c in challengers if isinstance(c.estimator, ImportanceWeighting)]
    names = {each.name for each in usable}

    def select(fitted: Sequence[FittedCandidate], loss: Loss, units: Ints) -> FittedCandidate:
        winners = [each for each in fitted if each.name in names and each.deployable]
        return one_standard_error(winners or fitted, loss, units)

    return nested_cv(source, candidates, [plain(UNADAPTED), *usable], select)


def importance_weights(source: TrainingSet | SupervisedTask, destination: Data) -> Floats:
    """How much each source row counts in a score. No adapter's own settings can change it."""
    return ImportanceWeighting().density_ratio(source.data, destination, source.settings.seed)


class _Design(ABC):
    """Which rows an adapter learns from and is judged on."""

    def __sklearn_clone__(self) -> Self:
        return self

    @abstractmethod
    def fit(self, adapter: Adapter, training: TrainingSet) -> FittedCandidate:
        """Adapt for use, and predict each inner test row without its label."""

    def bound(self, candidate: Candidate) -> Candidate:
        """A candidate that `nested_cv` can fit. One that is no adapter is so already."""
        if not isinstance(candidate.estimator, Adapter):
            return candidate
        return replace(
            candidate,
            estimator=_Adapting(candidate.estimator, self),
            grid={f"adapter__{key}": values for key, values in candidate.grid.items()},
            path={f"adapter__{key}": values for key, values in candidate.path.items()},
            description=candidate.about,
        )


class _Adapting(CVEstimator):
    needs_labels = False

    def __init__(self, adapter: Adapter, design: _Design) -> None:
        self.adapter, self.design = adapter, design

    def fit_cv(self, training: TrainingSet, style: Style) -> FittedCandidate:
        return self.design.fit(self.adapter, training)


def _unadapted(training: TrainingSet) -> FittedCandidate:
    return replace(training.fitted(PLAIN), deployable=True, description="")


def _given(training: TrainingSet, model: Model) -> FittedCandidate:
    """A model that saw no label of these rows needs no folds."""
    return FittedCandidate("", model, model.predict(training.data.table[training.inner_rows]))


@dataclass
class _AtDestination(_Design):
    sources: Sequence[TrainingSet]  # one for each column of the target
    spare: Data  # rows of the new place that every fold may see
    label_free: list[str]  # the names of the unsupervised adapters
    _shared: dict[tuple[int, str], Model] = field(default_factory=dict)
    _lock: Lock = field(default_factory=Lock)

    def fit(self, adapter: Adapter, training: TrainingSet) -> FittedCandidate:
        source = Source(self.sources[training.column], adapter.base)
        if not source.training.can_learn:
            return _unadapted(training)
        if isinstance(adapter, SupervisedAdapter):
            models = [training.fitted(name).model for name in [PLAIN, *self.label_free]]
            return adapter.adapt(source, training, models)
        assert isinstance(adapter, UnsupervisedAdapter)
        if len(self.spare) < PLENTY:
            seen = joined(training.data, training.unlabelled)
            return _given(training, adapter.adapt(source, source.rows, seen))
        key = training.column, f"{type(adapter)}{adapter.get_params()}"
        with self._lock:
            if key not in self._shared:
                self._shared[key] = adapter.adapt(source, source.rows, self.spare)
        return _given(training, self._shared[key])


class _FromSource(CVEstimator):
    """The source's candidate of some name, as it is."""

    needs_labels = False

    def __init__(self, name: str, design: _AtDestination) -> None:
        self.name, self.design = name, design

    def fit_cv(self, training: TrainingSet, style: Style) -> FittedCandidate:
        fitted = self.design.sources[training.column].fitted(self.name)
        given = _given(training, fitted.model)
        return replace(given, uncalibrated=replace(given, model=fitted.raw.model))


@dataclass
class _BySite(_Design):
    source: Data
    destination: Data | None

    def fit(self, adapter: Adapter, training: TrainingSet) -> FittedCandidate:
        assert isinstance(adapter, UnsupervisedAdapter)
        there, source = self._new_place(training), Source(training, adapter.base)
        if there is None or not training.can_learn:
            return _unadapted(training)
        folds = ((fold.train, training.data.take(fold.test)) for fold in training.folds)
        parts = [adapter.adapt(source, rows, site).predict(site.table) for rows, site in folds]
        return training.calibrated(adapter.adapt(source, source.rows, there), np.concatenate(parts))

    def _new_place(self, training: TrainingSet) -> Data | None:
        """In an outer fold, the held-out site. `check` fixes a fold whose rows must stay unseen."""
        data, count = training.data, len(self.source)
        if len(data) == count or data.fixed_split:
            return self.destination
        sites = as_codes(joined(self.source, data).table, [training.settings.split.site or ""])
        return self.source.take(~np.isin(sites[:count], sites[count:]))


@dataclass
class _ByImportance(_Design):
    destination: Data

    def fit(self, adapter: Adapter, training: TrainingSet) -> FittedCandidate:
        """It may ship only if it beats the plain model on the weighted rows."""
        assert isinstance(adapter, UnsupervisedAdapter)
        rival, source = _unadapted(training), Source(training, adapter.base)
        if not training.can_learn:
            return replace(rival, deployable=False)
        parts = [
            adapter.adapt(source, f.train, self.destination).predict(training.data.table[f.test])
            for f in training.folds
        ]
        # Not calibrated on these folds, which would pull it back towards the source.
        model = adapter.adapt(source, source.rows, self.destination)
        fitted = FittedCandidate("", model, np.concatenate(parts))
        weights = importance_weights(training, self.destination)[training.inner_rows]
        best = one_standard_error(
            [rival, fitted], lambda p: weights * training.losses(p), training.inner_units
        )
        return replace(fitted, deployable=best is fitted)
