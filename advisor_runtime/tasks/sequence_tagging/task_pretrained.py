"""Tagging with a pretrained model at the top of the ladder. It ships only if it beats the CRF."""

from dataclasses import replace

from advisor_runtime.data.dataset import Data
from advisor_runtime.features.provenance import Origin
from advisor_runtime.nn import pretrained
from advisor_runtime.nn.loop import Options
from advisor_runtime.reporting.result import Result

from . import task
from .task import CHECKS, predict, sample
from .transformer import DEFAULT, Encoder, backbone

__all__ = ["CHECKS", "Settings", "predict", "sample", "train"]


class Settings(Options, task.Settings):
    """`inputs.backbone` names the pretrained model."""


def train(data: Data, settings: Settings) -> Result:
    """Load the model first, so that a failed download stops the run at its start."""
    backbone(data, settings)
    name = settings.inputs.backbone or DEFAULT
    revision = pretrained.revision(pretrained.source_of(name, data.root))
    result = task.train(data, settings, [*task.LADDER, Encoder])
    return replace(result, facts=result.facts | Origin(backbone=name, backbone_revision=revision))
