"""What the advisor knows: the format of questionnaires/, and its loader."""
