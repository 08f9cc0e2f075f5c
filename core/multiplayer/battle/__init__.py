"""A battle that several people share."""
