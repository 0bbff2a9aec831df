"""HTTP manners that know nothing of the game."""
