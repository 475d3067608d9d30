"""The network: a pretrained language model, which spec.yaml names, under a linear head."""

from typing import Any

import torch
from torch import Tensor, nn

from advisor_runtime.features.pretrained import for_tuning
from advisor_runtime.tasks.sequence_tagging.transformer import mixed_precision
from advisor_runtime.utils.arrays import Floats

TUNED_SHARE = 0.5  # of the pretrained weights, from the top; the rest stay frozen
DROPOUT = 0.1
HEAD_PACE = 4  # the head starts from nothing, so it must learn faster than the layers below


class TokenClassifier(nn.Module):
    """Word pieces in; a logit for each tag and each piece that is not padding out."""

    def __init__(self, backbone: Any, tag_shares: Floats) -> None:
        super().__init__()
        width = backbone.config.hidden_size
        self.backbone = for_tuning(backbone, TUNED_SHARE)
        self.scale = nn.BatchNorm1d(width, affine=False, momentum=0.03)
        self.dropout = nn.Dropout(DROPOUT)
        self.weights = nn.Parameter(torch.zeros(width, len(tag_shares)))
        self.bias = nn.Parameter(torch.tensor(tag_shares).log().float())

    def forward(self, input_ids: Tensor, attention_mask: Tensor) -> Tensor:
        self.backbone.eval()  # its dropout would add a quarter to the time of so short a training
        with mixed_precision(self.training):
            states = self.backbone(input_ids=input_ids, attention_mask=attention_mask)[0]
        states = self.dropout(self.scale(states[attention_mask.bool()].float()))
        logits: Tensor = states @ self.weights * HEAD_PACE + self.bias
        return logits
