"""Pots, draws, outs, ranges and equity."""
