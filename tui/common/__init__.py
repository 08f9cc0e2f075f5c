"""Pages, and parts of pages, that both games use."""
