"""Pictures from a bell curve around each class's average."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from sklearn.utils.extmath import randomized_svd

from advisor_runtime.utils.arrays import Floats

from .generator import Lesson
from .pictures import Pictures

MAX_COMPONENTS = 40
PICTURES_PER_COMPONENT = 10  # with fewer, the components would spell out single pictures


@dataclass(frozen=True)
class Bell:
    """One class: its average, the ways its pixels vary together, and what each varies alone."""

    mean: Floats
    components: Floats
    noise: Floats

    @classmethod
    def around(cls, x: Floats, most: int, seed: int) -> "Bell":
        """Fit to some flattened pictures."""
        mean, count = x.mean(axis=0), min(most, len(x) // PICTURES_PER_COMPONENT, x.shape[1])
        if not count:
            return cls(mean, np.empty((0, x.shape[1])), x.std(axis=0))
        _, sizes, axes = randomized_svd(x - mean, count, random_state=seed)
        return cls(mean, sizes[:, None] * axes / np.sqrt(len(x)), np.zeros_like(mean))

    def draw(self, count: int, rng: np.random.Generator) -> Floats:
        together = rng.normal(size=(count, len(self.components))) @ self.components
        return np.asarray(self.mean + together + self.noise * rng.normal(size=together.shape))


@dataclass(frozen=True)
class Gaussian:
    """A bell curve for each class."""

    form: Pictures
    bells: dict[int, Bell]

    def draw(self, count: int, rng: np.random.Generator) -> pl.DataFrame:
        codes = self.form.some_classes(count, rng)
        values = np.zeros((count, np.prod(self.form.shape)))
        for code, bell in self.bells.items():
            values[codes == code] = bell.draw(int((codes == code).sum()), rng)
        return self.form.decode(codes, values)


def independent(lesson: Lesson[Pictures]) -> Gaussian:
    """Draw each pixel by itself."""
    return principal(lesson, 0)


def principal(lesson: Lesson[Pictures], most: int = MAX_COMPONENTS) -> Gaussian:
    """Draw along each class's principal components."""
    form, settings = lesson.form, lesson.settings
    codes, x = form.encode(lesson.examples)[0], form.points(lesson.examples)
    # The average of a class with a picture or two would be those pictures, so it borrows all.
    few = np.bincount(codes) < settings.min_people
    bells = {
        int(code): Bell.around(x if few[code] else x[codes == code], most, settings.seed)
        for code in np.unique(codes)
    }
    return Gaussian(form, bells)
