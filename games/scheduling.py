"""The one place where the game lets a server decide when its slow work runs.

    with scheduling.scheduler.search():
        square = opponent.pick(...)

`noughts_api/apps.py` replaces `scheduler` with one that queues each kind of work by itself.
"""

from contextlib import AbstractContextManager, nullcontext


class Scheduler:
    """Runs everything at once."""

    def search(self) -> AbstractContextManager[object]:
        """Encloses a search of the game tree, which keeps the processor busy."""
        return nullcontext()

    def backlog_step(self) -> AbstractContextManager[object]:
        """Encloses one transaction of work that has no bound, such as a player's timeouts."""
        return nullcontext()

    def is_temporary(self, error: Exception) -> bool:
        """Returns whether work that raised this error would succeed if it were tried later."""
        return False


scheduler = Scheduler()
