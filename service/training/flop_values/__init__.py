"""What a class of hands wins after the flop, learnt from the flop solver."""
