"""Keeps the translations up with the English. It is not installed."""
