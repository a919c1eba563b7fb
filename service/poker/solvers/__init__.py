"""Games in which both sides choose, solved for their equilibrium."""
