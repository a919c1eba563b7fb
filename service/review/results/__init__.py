"""What each player won, and what their draws owed."""
