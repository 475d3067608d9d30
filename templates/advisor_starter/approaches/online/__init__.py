"""Learning by trial: the environment, the evaluation and the reward audit."""
