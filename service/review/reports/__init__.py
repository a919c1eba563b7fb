"""Totals over many hands. They merge, so the order of the hands cannot change them."""
