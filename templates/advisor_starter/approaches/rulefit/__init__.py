"""The parts of Expert RuleFit."""
