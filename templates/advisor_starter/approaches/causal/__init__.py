"""What the designs for measuring an effect share."""
