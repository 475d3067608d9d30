"""What the methods that lean on rules, raters or a labeller share."""
