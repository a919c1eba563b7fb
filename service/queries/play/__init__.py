"""A student plays a hand against the solvers."""
