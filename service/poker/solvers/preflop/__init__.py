"""No-limit hold'em before the flop, for the 169 classes of hands. Money is in big blinds.

`table` says what each seat may do, and `flat_tree` flattens that tree. `flop_values` estimates what
a hand wins after the flop. `traversal` makes one pass, with `ranges` and `terminals` for its steps,
and `iteration` repeats it. `walk` follows a line, and solves what the tree lacks.
"""
