"""The main menu, and the page that each seat opens on."""
