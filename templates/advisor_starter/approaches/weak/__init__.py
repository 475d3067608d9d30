"""The parts of weak supervision."""
