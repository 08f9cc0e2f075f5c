"""A battle played on this machine."""
