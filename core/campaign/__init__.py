"""The campaign. It has the same layers as the battle."""
