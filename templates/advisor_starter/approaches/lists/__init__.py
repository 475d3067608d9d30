"""The parts of the ranking approach."""
