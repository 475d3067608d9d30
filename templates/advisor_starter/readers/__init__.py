"""Opening data that is no plain table. The advisor uses these too, so they stay light."""
