"""Delta odds: the debt that a draw runs up by calling, and the bet that pays it off."""
