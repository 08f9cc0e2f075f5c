"""Pure functions from a campaign's view to marks on the map, panels and sentences."""
