"""The thin asynchronous front of the production server."""
