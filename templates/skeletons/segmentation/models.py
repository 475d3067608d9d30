"""The candidate segmenters."""

from advisor_runtime import Candidate
from advisor_runtime.tasks.segmentation.pixel_classifier import PixelTrees
from advisor_runtime.tasks.segmentation.segmenter import AverageMask

from .pixel_features import pixel_features


def candidates() -> list[Candidate]:
    """Simplest first. A later one is selected only if it is better by over one standard error.

    Each is a `Segmenter`. One of scikit-learn's classifiers joins as
    PixelClassifier(RandomForestClassifier(), pixel_features).
    """
    return [
        Candidate("guess", AverageMask(), description="the average mask, whatever is shown"),
        Candidate(
            "pixels",
            # Every pixel goes through every tree, so there are few, with long but capped steps.
            PixelTrees(pixel_features, {"learning_rate": 0.3, "max_delta_step": 3}, max_trees=90),
            description="trees that judge each pixel by its colour and surroundings",
        ),
    ]
