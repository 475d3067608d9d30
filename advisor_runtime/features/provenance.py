"""Recording which pretrained weights a model was built on."""

from collections.abc import Mapping
from typing import Protocol, TypedDict, runtime_checkable

from advisor_runtime.data.dataset import Data


class Origin(TypedDict):
    """A backbone, and its hub commit or the digest of its weights."""

    backbone: str
    backbone_revision: str


@runtime_checkable
class HasOrigin(Protocol):
    """A maker of encoders that holds a backbone."""

    def origin(self) -> Origin: ...


def backbone_facts(data: Data, facts: Mapping[str, object]) -> dict[str, object]:
    """The origin of the inputs' backbone or, from a result's facts, of an approach's."""
    if isinstance(data.make_encoder, HasOrigin):
        return dict(data.make_encoder.origin())
    return {key: facts[key] for key in Origin.__annotations__ if key in facts}
