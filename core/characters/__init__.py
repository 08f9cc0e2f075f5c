"""Named characters between battles. No rule here changes a character in place."""
