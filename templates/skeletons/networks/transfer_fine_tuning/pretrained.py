"""The candidates that use the pretrained model. `backbone` in spec.yaml names it."""

from functools import partial

from advisor_runtime import Candidate, Data
from advisor_runtime.nn.design import Design
from advisor_runtime.nn.fine_tuning import BackboneColumn
from advisor_runtime.nn.loop import Schedule
from advisor_runtime.supervision.transfer.estimators import FineTuning, FrozenBackbone


def tuning(data: Data) -> Design:
    """Tune the top quarter of the weights. The layers below know what all data shares."""
    column = BackboneColumn.of(data)
    schedule = Schedule(column.affordable, epochs=(1, 8), batch=16, rate=3e-5, decay=0.01)
    body = partial(column.backbone.body, tuned=0.25)
    return Design([column.name], column.read, body=body, schedule=schedule, describe=column.frozen)


def pretrained() -> list[Candidate]:
    """`head` can name any candidate of models.py. Fine-tuning must win by two standard errors."""
    frozen = "the linear model, with a frozen pretrained model added"
    tuned = "a pretrained model, fine-tuned"
    return [
        Candidate("frozen", FrozenBackbone(head="linear"), description=frozen),
        Candidate("fine_tuned", FineTuning(tuning, margin=2), description=tuned),
    ]
