"""The service: settings, routes, the server and HTTP handling."""
