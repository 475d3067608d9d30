"""The candidate segmenters."""

from functools import partial

from advisor_runtime import Candidate
from advisor_runtime.nn.loop import Schedule
from advisor_runtime.tasks.segmentation.network import NetworkSegmenter
from advisor_runtime.tasks.segmentation.pixel_classifier import PixelTrees
from advisor_runtime.tasks.segmentation.segmenter import AverageMask

from ..segmentation.pixel_features import pixel_features
from .network import UNet, augment, loss


def candidates(flips: bool) -> list[Candidate]:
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
        Candidate(
            "unet",
            NetworkSegmenter(
                UNet,
                loss,
                # All fits together see this many pictures, times `effort` in spec.yaml.
                Schedule(examples=20_000, epochs=(1, 150), batch=8, rate=5e-3),
                augment=partial(augment, flips=flips),
            ),
            description="a small U-Net trained from scratch",
        ),
    ]
