"""From files to sound hands: the options, the limits, and the passes over them."""
