"""Strategy: the push-or-fold equilibrium, and what an opponent holds given the betting."""
