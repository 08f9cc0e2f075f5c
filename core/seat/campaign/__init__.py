"""What a campaign's player is given, and may ask."""
