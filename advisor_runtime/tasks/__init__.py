"""What is to be learned, one package for each kind of output."""
