"""What a hand collects after a call, if both sides play well. It is learnt from the solver."""
