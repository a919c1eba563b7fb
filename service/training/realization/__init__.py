"""What a call on the flop or the turn collects, learnt from the solver."""
