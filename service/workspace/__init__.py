"""What a query may use: a cache, a work budget, and slots for heavy work."""
