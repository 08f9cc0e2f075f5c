"""A campaign as its file has it, and its checks."""
