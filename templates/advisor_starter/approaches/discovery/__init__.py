"""What clustering, reduction and anomaly detection are built from."""
