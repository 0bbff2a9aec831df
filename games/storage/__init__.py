"""Reading games and updating their clocks, locking players, and withdrawing offers."""
