"""The parts of active learning."""
