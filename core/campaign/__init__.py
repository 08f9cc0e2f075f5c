"""The daily referee. It takes cards and picks none."""
