"""The true state of a campaign, and perception: the only way out of it."""
