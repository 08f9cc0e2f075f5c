"""What a battle's player or bot is given, and may ask."""
