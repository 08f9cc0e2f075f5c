"""What a campaign's player or bot is given, and may ask."""
