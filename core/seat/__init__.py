"""What a player of either game may ask, and the messages between a seat and its table."""
