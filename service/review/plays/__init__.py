"""Price every action of a hand, by the solvers."""
