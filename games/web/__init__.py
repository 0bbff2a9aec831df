"""What is served beside the API and the admin: the page to play on, and the metrics."""
