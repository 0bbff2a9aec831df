"""Reading games, locking players, and withdrawing offers."""
