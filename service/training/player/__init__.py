"""The typical player, learnt from real hands, and from the solvers where those are missing."""
