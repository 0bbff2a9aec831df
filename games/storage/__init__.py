"""Reading games with their clocks put right, locking players, and withdrawing offers."""
