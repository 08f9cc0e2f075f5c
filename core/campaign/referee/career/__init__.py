"""The referee of a life: its posts, its episodes and its end."""
