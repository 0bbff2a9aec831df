"""Two clocks that run beside a load, which must take neither for an outage."""

import time

from benchmarks.servers import Server

SHORT_CLOCK = 5


class Clocks:
    """One has a day to run. The other is short, and its player stays away."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.host = server.guest()
        self.long = self._start(86400)
        self.short = self._start(SHORT_CLOCK)
        self.started_at = time.monotonic()

    def _start(self, turn_seconds: int) -> str:
        call = self.server.call
        friend = self.server.guest()
        game = call("POST", "/games", self.host, mode="remote", turn_seconds=turn_seconds)
        call("POST", "/games/join", friend, invite=game["remote"]["invite"])
        path = f"/games/{game['id']}"
        call("POST", f"{path}/moves", self.host, square=0)
        call("POST", f"{path}/moves", friend, square=4)
        return path

    def verdict(self) -> str:
        """Says how often the long clock was extended, and what became of the short one."""
        time.sleep(max(0, self.started_at + SHORT_CLOCK + 1 - time.monotonic()))
        extensions = self.server.call("GET", self.long, self.host)["version"] - 3
        ending = self.server.call("GET", self.short, self.host)["ending"]
        return f"{extensions} extended, {ending or 'still running'}"
