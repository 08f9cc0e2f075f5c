"""Map files, and the downloads that maps are built from."""
