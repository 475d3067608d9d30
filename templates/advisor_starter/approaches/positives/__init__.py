"""Learning and scoring when only some of the yeses are marked."""
