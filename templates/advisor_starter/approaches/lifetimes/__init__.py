"""The parts of the survival approach."""
