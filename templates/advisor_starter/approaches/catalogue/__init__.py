"""The parts of the recommendation approach."""
