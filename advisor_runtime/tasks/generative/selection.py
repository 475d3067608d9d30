"""Model selection among generators. Inner rows choose, and one that copies never ships."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic

import numpy as np
import polars as pl

from advisor_runtime.metrics.metric import Score
from advisor_runtime.model_selection.candidate import Attempt, Candidate
from advisor_runtime.model_selection.selection import FittedCandidate, one_standard_error
from advisor_runtime.model_selection.task import by_name, shortlist
from advisor_runtime.utils.arrays import Floats, Ints
from advisor_runtime.utils.blame import OwnerError
from advisor_runtime.utils.errors import InputError, notice

from .generator import F, Generator, Synthesis
from .memorisation import Copying, CopyLimits, look_for_copies
from .output import Synthesizer
from .two_sample_test import Detector, Lineup, standing
from .utility import RealDataTest, Utility

TREES, SMOKE_TEST_TREES = 100, 15  # for each judge
TESTED = 3_000  # held-out examples that are scored, at most


@dataclass(frozen=True)
class _Sampled:
    """A fitted generator's examples, and the classifier that has learned to spot them."""

    generator: Generator[Any]
    made: pl.DataFrame
    detector: Detector

    def predict(self, table: pl.DataFrame) -> Floats:
        return self.detector.predict(table)


@dataclass(frozen=True)
class Entry:
    """A fitted generator, with all that was measured of it."""

    name: str
    description: str
    generator: Generator[Any]
    made: pl.DataFrame
    copying: Copying
    copies: bool
    looks: Floats  # how real the outer rows look, and then some made-up ones
    detection: Score
    utility: Utility | None


class GeneratorComparison(Generic[F]):
    """Fits and judges each candidate. The first is the trivial one, and always takes part."""

    def __init__(
        self, task: Synthesis[F], candidates: Sequence[Candidate], limits: CopyLimits
    ) -> None:
        training, sides = task.training, task.sides
        self.task, self.limits = task, limits
        self.form, self.settings, seed = training.form, training.settings, training.settings.seed
        running = shortlist(candidates, self.settings, always=list(by_name(candidates))[:1])
        if not any(candidate.deployable for candidate in running):
            raise OwnerError("No candidate may be deployed. List one without deployable=False.")
        self.everyone = pl.concat([training.examples, training.validation, task.outer])
        self.people, self.points = np.concatenate(sides.people), self.form.points(self.everyone)
        self.seen = np.arange(len(self.everyone)) < len(training.examples)

        rng = np.random.default_rng(seed)
        tested = np.sort(rng.permutation(len(task.outer))[:TESTED])
        self.outer, self.tested_people = task.outer[tested], sides.people[2][tested]
        self.real = training.examples[rng.permutation(len(training.examples))[: task.draws]]
        self.fresh = min(task.draws, 1_000)  # for each of the inner and the outer rows
        self.lineup = Lineup(self.tested_people, self.fresh, seed)
        self.trees = SMOKE_TEST_TREES if task.data.smoke_test else TREES
        self.real_test = RealDataTest(
            task.downstream, self.outer, self.tested_people, self.trees, seed
        )
        self.real_utility = self.real_test.score(self.real)

        fitted = [
            each.fit_as(Generator, seed, self._attempt, lambda spotted: float(spotted.mean()))
            for each in running
        ]
        self.entries = [self._judged(each) for each in fitted]
        pairs = zip(fitted, self.entries, strict=True)
        self.selected: Entry | None = None
        if honest := [each for each, entry in pairs if each.deployable and not entry.copies]:
            name = one_standard_error(honest, lambda spotted: spotted, sides.people[1]).name
            self.selected = next(entry for entry in self.entries if entry.name == name)

    @property
    def best(self) -> Entry:
        """The selected generator, which there must be."""
        if self.selected is None:
            raise InputError(f"Every generator copied real {self.form.noun}, so none can ship.")
        return self.selected

    def synthesizer(self, real: pl.DataFrame, people: Ints) -> Synthesizer:
        """The selected generator, barred from giving those of `real` that few people share."""
        best, least = self.best, self.settings.min_people
        return Synthesizer.of(self.form, best.generator, real, people, least).unless_plain(
            best.made
        )

    def _attempt(self, generator: Generator[Any], name: str) -> Attempt:
        notice(f"Fitting: {name}")
        seed, count, training = self.settings.seed, len(self.real), self.task.training
        generator.fit(replace(training, name=name))
        made = generator.sample(count + 2 * self.fresh, np.random.default_rng([seed, 1]))
        detector = Detector.between(self.form, self.real, made[:count], self.trees, seed)
        for_inner = made[count : -self.fresh]
        spotted = standing(detector.predict(training.validation), detector.predict(for_inner))
        return spotted, lambda: FittedCandidate(name, _Sampled(generator, made, detector), spotted)

    def _judged(self, fitted: FittedCandidate) -> Entry:
        model = fitted.model
        assert isinstance(model, _Sampled)
        made = model.made
        copying = look_for_copies(self.form.points(made), self.points, self.seen, self.people)
        looks = np.append(model.predict(self.outer), model.predict(made[-self.fresh :]))
        return Entry(
            fitted.name,
            fitted.description,
            model.generator,
            made,
            copying,
            copying.exceeds(self.limits),
            looks,
            self.lineup.score(looks),
            self.real_test.score(made[: len(self.real)]),
        )
