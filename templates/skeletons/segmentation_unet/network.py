"""A small U-Net: halve the picture to see the context, then double it back to place the edges."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn.functional import affine_grid, grid_sample, interpolate

CHANNELS = (16, 32, 48, 64, 96)  # at full size, then after each halving
WARP, LIGHT = 0.1, 0.15  # how far position and brightness vary in training


def block(inputs: int, outputs: int) -> list[nn.Module]:
    """One convolution, normalised and rectified."""
    convolution = nn.Conv2d(inputs, outputs, 3, padding=1, bias=False)
    return [convolution, nn.BatchNorm2d(outputs), nn.ReLU()]


class UNet(nn.Module):
    """Colours from 0 to 255 in; a logit for each class and pixel out."""

    def __init__(self, classes: int) -> None:
        super().__init__()
        steps = list(pairwise(CHANNELS))
        self.first = nn.Sequential(nn.BatchNorm2d(3), *block(3, CHANNELS[0]))
        self.down = nn.ModuleList(
            nn.Sequential(nn.MaxPool2d(2, ceil_mode=True), *block(fine, wide), *block(wide, wide))
            for fine, wide in steps
        )
        self.narrow = nn.ModuleList(nn.Conv2d(wide, fine, 1) for fine, wide in steps[::-1])
        self.up = nn.ModuleList(nn.Sequential(*block(fine, fine)) for fine, _ in steps[::-1])
        self.last = nn.Conv2d(CHANNELS[0], classes, 1)

    def forward(self, x: Tensor) -> Tensor:
        skipped = [self.first((x / 255).contiguous(memory_format=torch.channels_last))]
        for down in self.down:
            skipped.append(down(skipped[-1]))
        x = skipped.pop()
        for narrow, up in zip(self.narrow, self.up, strict=True):
            detail = skipped.pop()  # added, not stacked, which halves the work
            x = up(detail + interpolate(narrow(x), detail.shape[2:]))
        logits: Tensor = self.last(x)
        return logits


def augment(x: Tensor, truth: Tensor, flips: bool) -> tuple[Tensor, Tensor]:
    """Shift, zoom and tilt pictures and their masks alike, and change the light."""
    both = torch.cat([x.float(), truth], dim=1)
    change = WARP * (2 * torch.rand(len(x), 2, 3, device=x.device) - 1)
    grid = affine_grid(torch.eye(2, 3, device=x.device) + change, list(both.shape), False)
    both = grid_sample(both, grid, padding_mode="border", align_corners=False)
    if flips:
        both = both.flip([axis for axis in (2, 3) if torch.rand(1) < 0.5])
        both = both.transpose(2, 3) if torch.rand(1) < 0.5 else both
    light = 1 + LIGHT * (2 * torch.rand(len(x), 1, 1, 1, device=x.device) - 1)
    return both[:, :3] * light, both[:, 3:]


def loss(logits: Tensor, truth: Tensor) -> Tensor:
    """Cross-entropy, plus a soft Dice so that small classes count as much as large ones.

    `truth` has a layer for each class. A pixel that is in none of them is ignored.
    """
    logs, judged = logits.contiguous().log_softmax(dim=1), truth.sum(dim=1, keepdim=True)
    p, over = logs.exp() * judged, (0, 2, 3)
    dice = (2 * (p * truth).sum(over) + 1) / (p.sum(over) + truth.sum(over) + 1)
    value: Tensor = 1 - dice.mean() - (logs * truth).sum() / judged.sum().clamp(min=1)
    return value
