"""What a campaign's commanders know, and what they make of it. Never sees the world."""
