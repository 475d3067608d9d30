"""The pretext task: masked reconstruction, in which hidden inputs are rebuilt from the rest."""

from advisor_runtime import Data
from advisor_runtime.nn.design import Design
from advisor_runtime.nn.masked import MaskedReconstruction
from advisor_runtime.utils.arrays import Vectors


def pretext(design: Design, data: Data, x: Vectors) -> MaskedReconstruction:
    """Rebuilding the shown inputs too keeps one that goes with nothing else."""
    return MaskedReconstruction(design, data, x, hidden=0.25, shown_weight=0.25)
