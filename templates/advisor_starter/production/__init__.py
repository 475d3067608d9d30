"""What a trained model needs once it is in use."""
