"""TOML as people write it: reading, checking, changing and writing it back."""
