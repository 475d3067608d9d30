"""From raw records and the answers to a proposal of examples, moments and labels."""
