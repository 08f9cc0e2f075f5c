"""Finds the values that bring a measure to its target."""
