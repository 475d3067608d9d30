"""Making up examples, and judging them against real ones."""
