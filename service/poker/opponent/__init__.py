"""The model of a player: what they do with each hand, and so what their betting says."""
