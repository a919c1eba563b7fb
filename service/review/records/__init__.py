"""What the review says, as typed records."""
