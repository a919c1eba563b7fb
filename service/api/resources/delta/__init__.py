"""Delta odds and its charts."""
