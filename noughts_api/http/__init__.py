"""HTTP handling that knows nothing of the game."""
