"""Made-up pictures and masks."""

import numpy as np
import polars as pl

from advisor_runtime.data.made_up import sample_inputs
from advisor_runtime.features.pixels import as_url
from advisor_runtime.io.masks import picture_column

from .settings import Settings

PICTURES, SIDE = 30, 24
COLOURS = np.array([[225, 215, 195], [190, 140, 190], [90, 50, 140]])
VALUES = np.array([0, 128, 255])


def sample(settings: Settings) -> pl.DataFrame:
    """A disc with a darker core, somewhere in each picture."""
    rng = np.random.default_rng(settings.seed)
    centres = rng.uniform(6, SIDE - 6, (PICTURES, 2, 1, 1))
    distance = np.linalg.norm(np.indices((SIDE, SIDE)) - centres, axis=1)
    radius = rng.uniform(5, 8, (PICTURES, 1, 1))
    classes = (distance < radius).astype(int) + (distance < radius / 2)
    pictures = rng.normal(COLOURS[classes], 12).clip(0, 255)
    return sample_inputs(settings, PICTURES)[0].with_columns(
        pl.Series(picture_column(settings), [as_url(picture) for picture in pictures]),
        pl.Series(settings.target[0], [as_url(mask) for mask in VALUES[classes]]),
    )
