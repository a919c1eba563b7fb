"""The solver for the turn and the river."""
