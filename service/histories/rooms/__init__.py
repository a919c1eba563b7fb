"""One module a room. Each has its `NAME`, the `START` of a hand with its id, and `read`."""
