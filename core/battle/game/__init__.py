"""A battle in progress: the one place where the truth and the minds meet."""
