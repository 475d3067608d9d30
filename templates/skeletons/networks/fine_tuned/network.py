"""A pretrained model whose top layers go on learning. `backbone` in spec.yaml names it."""

from functools import partial

from advisor_runtime import Data
from advisor_runtime.nn.design import Design
from advisor_runtime.nn.fine_tuning import BackboneColumn
from advisor_runtime.nn.loop import Schedule

NAME, ABOUT = "fine_tuned", "a pretrained model, fine-tuned"


def design(data: Data) -> Design:
    """Tune the top quarter of the weights. The layers below know what all data shares."""
    column = BackboneColumn.of(data)
    schedule = Schedule(column.affordable, epochs=(1, 8), batch=16, rate=3e-5, decay=0.01)
    body = partial(column.backbone.body, tuned=0.25)
    return Design([column.name], column.read, body=body, schedule=schedule, describe=column.frozen)
