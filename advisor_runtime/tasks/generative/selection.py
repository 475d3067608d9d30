"""The ladder of generators. Inner rows choose what ships, and one that copies never does."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from advisor_runtime.metrics.metric import Score
from advisor_runtime.model_selection.selection import FittedCandidate, choose
from advisor_runtime.utils.arrays import Floats
from advisor_runtime.utils.errors import notice

from .generator import Generator, Lesson, Method, Sides, Task
from .memorisation import Copying, look_for_copies
from .two_sample_test import Detector, Lineup, standing
from .utility import Exam, Marks

TREES, HASTY_TREES = 100, 15  # for each judge
TESTED = 3_000  # held-out examples that are scored, at most


@dataclass(frozen=True)
class Entry:
    """A fitted generator, with all that was measured of it."""

    rung: FittedCandidate
    generator: Generator
    made: pl.DataFrame
    copying: Copying
    looks: Floats  # how real the outer rows look, and then some made-up ones
    detection: Score
    marks: Marks | None


class Contest:
    """Fits and judges each method. `draws` bounds the made-up examples that a judge learns from."""

    def __init__(
        self,
        lesson: Lesson[Any],
        outer: pl.DataFrame,
        sides: Sides,
        tasks: list[Task],
        methods: Sequence[Method[Any]],
        draws: int,
    ) -> None:
        self.lesson, self.form, seed = lesson, lesson.form, lesson.settings.seed
        self.everyone = pl.concat([lesson.examples, lesson.held_out, outer])
        self.people, self.points = np.concatenate(sides.people), self.form.points(self.everyone)
        self.seen = np.arange(len(self.everyone)) < len(lesson.examples)

        rng = np.random.default_rng(seed)
        tested = np.sort(rng.permutation(len(outer))[:TESTED])
        self.outer, self.tested_people = outer[tested], sides.people[2][tested]
        self.real = lesson.examples[rng.permutation(len(lesson.examples))[:draws]]
        self.fresh = min(draws, 1_000)  # for each of the inner and the outer rows
        self.lineup = Lineup(self.tested_people, self.fresh, seed)
        self.trees = HASTY_TREES if lesson.data.smoke_test else TREES
        self.exam = Exam(tasks, self.outer, self.tested_people, self.trees, seed)
        self.real_marks = self.exam.sit(self.real)

        self.entries = [self._enter(method) for method in methods]
        self.shipped = None
        if any(entry.rung.ships for entry in self.entries):
            best = choose([e.rung for e in self.entries], lambda spotted: spotted, sides.people[1])
            self.shipped = next(entry for entry in self.entries if entry.rung is best)

    def _enter(self, method: Method[Any]) -> Entry:
        notice(f"Fitting: {method.name}")
        seed, count = self.lesson.settings.seed, len(self.real)
        generator = method.fit(self.lesson)
        made = generator.draw(count + 2 * self.fresh, np.random.default_rng([seed, 1]))
        taught, for_inner, for_outer = made[:count], made[count : -self.fresh], made[-self.fresh :]
        copying = look_for_copies(self.form.points(made), self.points, self.seen, self.people)
        detector = Detector.between(self.form, self.real, taught, self.trees, seed)
        spotted = standing(detector.predict(self.lesson.held_out), detector.predict(for_inner))
        looks = np.append(detector.predict(self.outer), detector.predict(for_outer))
        rung = FittedCandidate(method.name, detector, spotted, not copying.copies, method.about)
        marks = self.exam.sit(taught)
        return Entry(rung, generator, made, copying, looks, self.lineup.score(looks), marks)
