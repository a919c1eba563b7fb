"""Keep what was expensive to compute: in memory, in Redis and on disk."""
