"""Hand histories: from text to a `Hand` of plain events, and from those to who won what."""
