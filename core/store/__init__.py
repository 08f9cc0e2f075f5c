"""Rule files, scenario files and saves."""
