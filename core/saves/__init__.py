"""Saves: one SQLite file for each game, and upgrading those of earlier formats."""
