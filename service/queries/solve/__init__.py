"""Solving: the question, its class, what it may cost, its answer, and the next street."""
