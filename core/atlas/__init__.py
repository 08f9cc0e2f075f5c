"""Making ground to fight on."""
