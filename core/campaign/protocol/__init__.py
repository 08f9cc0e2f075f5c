"""What crosses the fog in a campaign: orders, cards, sightings, events and letters."""
