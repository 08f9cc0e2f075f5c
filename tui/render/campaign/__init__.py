"""Pure functions from a campaign's View to marks on the land, panels and sentences."""
