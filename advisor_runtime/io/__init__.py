"""File formats. The advisor reads with these too, so they import no model library."""
