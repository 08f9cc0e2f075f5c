"""The battle's referee. It resolves cards and never chooses one."""
