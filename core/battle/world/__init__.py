"""The true state of a battle, and perception: the only way out of it."""
