"""The turn and the river between two ranges. Money is in pots, as the first street starts.

`tree` says what may be bet, and `layout` turns it into arrays. `walk` passes over those, once for
each `iteration` or `best_response`. `view` reads the solution at one node.
"""
