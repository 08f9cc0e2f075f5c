"""A battle as its file has it, its checks, and generated battlefields."""
