"""The tactical referee. It resolves cards and never chooses one."""
