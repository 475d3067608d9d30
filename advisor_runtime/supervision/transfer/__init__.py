"""Transfer learning from a pretrained model."""
