"""Weighted sets of two-card hands, and their written form."""
