"""Recording which pretrained weights a model was built on."""

from typing import Protocol, TypedDict, runtime_checkable

from advisor_runtime.data.dataset import Data
from advisor_runtime.reporting.result import Result


class Origin(TypedDict):
    """A backbone, and its hub commit or the digest of its weights."""

    backbone: str
    backbone_revision: str


@runtime_checkable
class HasOrigin(Protocol):
    """A maker of encoders that holds a backbone."""

    def origin(self) -> Origin: ...


def backbone_facts(data: Data, result: Result) -> dict[str, object]:
    """The origin of the inputs' backbone or, from its facts, of one that the approach loaded."""
    if isinstance(data.make_encoder, HasOrigin):
        return dict(data.make_encoder.origin())
    return {key: result.facts[key] for key in Origin.__annotations__ if key in result.facts}
