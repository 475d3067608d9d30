"""The candidates that use the pretrained model. `backbone` in spec.yaml names it."""

from advisor_runtime import Candidate
from advisor_runtime.supervision.transfer.estimators import FrozenBackbone


def pretrained() -> list[Candidate]:
    """`head` can name any candidate of models.py."""
    return [
        Candidate(
            "frozen",
            FrozenBackbone(head="linear"),
            description="the linear model, with a frozen pretrained model added",
        ),
    ]
