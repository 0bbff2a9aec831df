"""Noughts and crosses: the engine, the records, the API, the admin and the page."""
