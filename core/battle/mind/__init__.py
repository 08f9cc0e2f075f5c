"""What one officer knows, and all that is chosen from it. Never sees the world."""
