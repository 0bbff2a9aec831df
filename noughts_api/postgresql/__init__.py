"""Django's PostgreSQL backend, which Django looks for in a module named `base`."""
