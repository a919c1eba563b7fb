"""Leaks: what a player does more or less often than the reference."""
