"""A supervised task in which a neural network challenges the simpler candidates."""

from advisor_runtime.nn.loop import Options
from advisor_runtime.project.approach import Approach

from .wrapping import wrap


def around(task: Approach) -> Approach:
    """Wrap a supervised task."""
    return wrap(task, "neural", Options)
