"""The service that a competent developer would write in an afternoon, on the same engine."""
