"""Reading the user's data into a profile, with the runtime's reader and findings."""
