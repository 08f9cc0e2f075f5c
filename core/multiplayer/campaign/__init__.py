"""A campaign that several people share."""
