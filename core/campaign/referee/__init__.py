"""The daily referee. It resolves cards and never chooses one."""
