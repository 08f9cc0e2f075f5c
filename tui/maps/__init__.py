"""Drawing, browsing and correcting campaign maps."""
