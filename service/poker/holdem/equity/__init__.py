"""Equity: exact where the work allows, sampled where it does not."""
