"""Checks a busy connection ten times a second, where Django would before every request."""

import time

from django.db.backends.postgresql import base

# Less than a database takes to restart, so no request meets a connection from before one.
TRUST_SECONDS = 0.1


class DatabaseWrapper(base.DatabaseWrapper):
    trusted_until = 0.0

    def is_usable(self) -> bool:
        if self.errors_occurred:
            return False  # it may hold a prepared statement that a migration has outdated
        if time.monotonic() < self.trusted_until:
            return True
        self.trusted_until = time.monotonic() + TRUST_SECONDS
        return super().is_usable()
