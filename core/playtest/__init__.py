"""Batches of games without a screen, and their statistics."""
