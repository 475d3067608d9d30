"""What the methods that build on a plain supervised ladder share."""
