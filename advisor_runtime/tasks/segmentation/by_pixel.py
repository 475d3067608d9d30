"""Segmentation without a network: trees judge each pixel by its colour and surroundings."""

from advisor_runtime.data.dataset import Data
from advisor_runtime.reporting.result import Result

from .models import SIMPLE
from .report import CHECKS
from .sample import sample
from .settings import Settings
from .task import climb
from .writing import add_commands, predict

__all__ = ["CHECKS", "Settings", "add_commands", "predict", "sample", "train"]


def train(data: Data, settings: Settings) -> Result:
    """Run the ladder: the average mask, then trees on each pixel."""
    return climb(data, settings, SIMPLE)
