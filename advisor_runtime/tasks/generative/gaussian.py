"""A class-conditional Gaussian for pictures, on principal components (PCA)."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from sklearn.utils.extmath import randomized_svd

from advisor_runtime.utils.arrays import Floats

from .generator import Generator, TrainingExamples
from .pictures import Pictures

PICTURES_PER_COMPONENT = 10  # with fewer, the components would spell out single pictures


@dataclass(frozen=True)
class Gaussian:
    """One class: its average, the ways its pixels vary together, and what each varies alone."""

    mean: Floats
    components: Floats
    noise: Floats

    @classmethod
    def around(cls, x: Floats, most: int, seed: int) -> "Gaussian":
        """Fit to some flattened pictures."""
        mean, count = x.mean(axis=0), min(most, len(x) // PICTURES_PER_COMPONENT, x.shape[1])
        if not count:
            return cls(mean, np.empty((0, x.shape[1])), x.std(axis=0))
        _, sizes, axes = randomized_svd(x - mean, count, random_state=seed)
        return cls(mean, sizes[:, None] * axes / np.sqrt(len(x)), np.zeros_like(mean))

    def draw(self, count: int, rng: np.random.Generator) -> Floats:
        together = rng.normal(size=(count, len(self.components))) @ self.components
        return np.asarray(self.mean + together + self.noise * rng.normal(size=together.shape))


class PrincipalComponents(Generator[Pictures]):
    """Draws along each class's principal components. With none, each pixel is drawn by itself."""

    def __init__(self, max_components: int = 40) -> None:
        self.max_components = max_components

    def fit(self, training: TrainingExamples[Pictures]) -> Self:
        self.form_, settings = training.form, training.settings
        codes, x = self.form_.encode(training.examples)[0], self.form_.points(training.examples)
        # The average of a class with a picture or two would be those pictures, so it borrows all.
        few = np.bincount(codes) < settings.min_people
        self.gaussians_ = {
            int(code): Gaussian.around(
                x if few[code] else x[codes == code], self.max_components, settings.seed
            )
            for code in np.unique(codes)
        }
        return self

    def sample(self, count: int, rng: np.random.Generator) -> pl.DataFrame:
        codes = self.form_.some_classes(count, rng)
        values = np.zeros((count, np.prod(self.form_.shape)))
        for code, gaussian in self.gaussians_.items():
            values[codes == code] = gaussian.draw(int((codes == code).sum()), rng)
        return self.form_.decode(codes, values)
