"""Who is to act, what they may do, and the state after it. No cards, and no Numba."""
