"""What survival and ranking share: both give scores whose order is what counts."""
