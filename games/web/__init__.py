"""The page to play on. It is a static client of the public API."""
