"""The headless game. Everything in its folders is internal."""
