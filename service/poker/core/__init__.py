"""What every game shares: cards, variants, the evaluator, symmetry and kernel tooling."""
