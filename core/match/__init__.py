"""A game played on this machine, with its bots, autosave and history."""
