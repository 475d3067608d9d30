"""Learning a policy from logged episodes, and judging it without trying it."""
