"""What differs between database engines: connecting, the catalogue, types and faults."""
