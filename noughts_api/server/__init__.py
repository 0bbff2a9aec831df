"""The asynchronous layer that `noughts serve` puts in front of Django. Start with `front.py`."""
