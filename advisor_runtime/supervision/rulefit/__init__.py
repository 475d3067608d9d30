"""RuleFit, with rules from experts."""
