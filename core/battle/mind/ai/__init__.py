"""The computer's commander: one AI for every difficulty, reading only its own staff."""
