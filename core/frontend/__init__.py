"""What the menu and the editors may ask for, as protocols, so that no screen imports a game."""
