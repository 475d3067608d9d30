"""Tagging with a pretrained model at the top of the ladder. It ships only if it beats the CRF."""

from dataclasses import replace

from ..core.dataset import Data
from ..core.provenance import Origin
from ..core.result import Result
from ..networks import pretrained
from ..networks.loop import Options
from . import tagging
from .taggers.encoder import DEFAULT, Encoder, backbone
from .tagging import CHECKS, predict, sample

__all__ = ["CHECKS", "Settings", "predict", "sample", "train"]


class Settings(Options, tagging.Settings):
    """`inputs.backbone` names the pretrained model."""


def train(data: Data, settings: Settings) -> Result:
    """Load the model first, so that a failed download stops the run at its start."""
    backbone(data, settings)
    name = settings.inputs.backbone or DEFAULT
    revision = pretrained.revision(pretrained.source_of(name, data.root))
    result = tagging.train(data, settings, [*tagging.LADDER, Encoder])
    return replace(result, facts=result.facts | Origin(backbone=name, backbone_revision=revision))
