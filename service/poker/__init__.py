"""Poker mathematics, free of the web and of the cache."""
