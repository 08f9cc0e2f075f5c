"""Rule files: loading them, and listing their values and meanings."""
