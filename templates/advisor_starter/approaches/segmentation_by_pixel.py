"""Segmentation without a network: trees judge each pixel by its colour and surroundings."""

from ..core.dataset import Data
from ..core.result import Result
from .outlines.ladder import climb
from .outlines.models import SIMPLE
from .outlines.report import CHECKS
from .outlines.sample import sample
from .outlines.settings import Settings
from .outlines.writing import add_commands, predict

__all__ = ["CHECKS", "Settings", "add_commands", "predict", "sample", "train"]


def train(data: Data, settings: Settings) -> Result:
    """Run the ladder: the average mask, then trees on each pixel."""
    return climb(data, settings, SIMPLE)
