"""Compiles the engine with mypyc. It is optional, and is not installed with the game."""
