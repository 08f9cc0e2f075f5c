"""What crosses the fog in a campaign."""
