"""Off-policy evaluation, and the logs that it reads."""
