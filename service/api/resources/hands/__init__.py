"""Hand review."""
