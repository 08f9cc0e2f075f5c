"""What a player of any kind is given, and what he gives back."""
