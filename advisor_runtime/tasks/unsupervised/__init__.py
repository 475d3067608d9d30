"""What clustering, dimensionality reduction and anomaly detection share."""
