"""The true state, and perception: the only way out of it."""
