"""The flop, turn and river between two ranges. Money is in pots, as the first street starts.

The trees: `plan` grows each street's, and `sequences` flattens them.
The game: `spot` is the question, `boards` and `ranking` deal it, and `game` allocates its tables.
The iteration: `traversal` passes over the streets, and `terminals` or `grouped_river` value their
ends. `iteration` repeats that, `solution` keeps the first street, and `view` reads one node.
"""
