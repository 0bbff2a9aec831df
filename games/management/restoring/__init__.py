"""The steps of `noughts restore`."""
