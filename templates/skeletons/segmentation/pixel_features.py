"""What the trees are told about each pixel."""

import numpy as np
from scipy.ndimage import gaussian_filter

from advisor_runtime.features.pixels import Pixels
from advisor_runtime.utils.arrays import Vectors


def pixel_features(picture: Pixels) -> list[Vectors]:
    """A layer for each feature: place, colour, and the colour and roughness around each pixel."""
    colours = picture.astype(np.float32)  # colour by row by column, from 0 to 255
    layers = [*np.indices(picture.shape[1:], dtype=np.float32)]
    for sigma in (0, 1, 3, 8):
        red, green, blue = near = gaussian_filter(colours, (0, sigma, sigma))
        layers += [near.mean(axis=0), red - green, blue - green]
        if sigma:
            layers.append(gaussian_filter(np.abs(colours - near).mean(axis=0), sigma))
    return layers
