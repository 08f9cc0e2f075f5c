"""What every screen is built from: the canvas, pages, dialogues, text input and keys."""
