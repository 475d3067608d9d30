"""Networks as rungs on a supervised ladder."""
