"""Games in play: matches, bots, commits, autosave, history, and the table that people share."""
