"""What a journal asks of a prediction model, as TRIPOD+AI lists it."""
