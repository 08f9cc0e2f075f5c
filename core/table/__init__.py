"""A match: seats, commits and autosave."""
