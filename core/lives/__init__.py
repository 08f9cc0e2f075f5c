"""Named characters between battles. Pure rules: no function changes a character in place."""
