"""From answers and a profile to an approach and its setup."""
