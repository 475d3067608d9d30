"""The pretext task: next-step prediction, of the readings that follow some moment."""

from advisor_runtime import Data
from advisor_runtime.nn.design import Design
from advisor_runtime.nn.next_step import NextStep
from advisor_runtime.utils.arrays import Vectors


def pretext(design: Design, data: Data, x: Vectors) -> NextStep:
    """It predicts the share `ahead` of a window, averaged down to at most `points` steps."""
    return NextStep(design, x, ahead=1 / 8, points=8)
