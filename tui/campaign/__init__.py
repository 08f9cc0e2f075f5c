"""The campaign on the screen."""
