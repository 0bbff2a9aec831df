"""Wakes parked requests. It polls the database, so it sees the changes of every process."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping
from concurrent.futures import Executor
from operator import attrgetter
from typing import Any

from django.db import Error, close_old_connections

from noughts_api.http.visits import Wait
from noughts_api.http.waiting import POLL_SECONDS

# Which of these keys are no longer at their versions.
Changed = Callable[[Mapping[Any, int]], Collection[Any]]


class Watcher:
    def __init__(self, changed: Changed, lane: Executor) -> None:
        self.changed, self.lane = changed, lane
        self.parked: dict[asyncio.Future[None], Wait] = {}
        self.closed = False

    async def park(self, wait: Wait, hang_up: Awaitable[object]) -> bool:
        """Sleep until there may be news. False if the client has gone."""
        woken, gone = asyncio.get_running_loop().create_future(), asyncio.ensure_future(hang_up)
        self.parked[woken] = wait
        try:
            timeout = 0 if self.closed else wait.seconds
            await asyncio.wait([woken, gone], timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
            return not gone.done()
        finally:
            gone.cancel()
            del self.parked[woken]

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if parked := self.parked.copy():
                # Of several waits on one key, the one furthest behind is the one to ask about.
                waits = sorted(parked.values(), key=attrgetter("version"), reverse=True)
                seen = {wait.key: wait.version for wait in waits}
                changed = await loop.run_in_executor(self.lane, self._poll, seen)
                for woken, wait in parked.items():
                    if wait.key in changed and not woken.done():
                        woken.set_result(None)

    def close(self) -> None:
        """Answer every wait now: an open one would hold up the server's exit."""
        self.closed = True
        for woken in self.parked:
            if not woken.done():
                woken.set_result(None)

    def _poll(self, seen: Mapping[Any, int]) -> Collection[Any]:
        try:
            return self.changed(seen)
        except Error:
            close_old_connections()
            return seen  # wakes them all, and each view reports the outage for itself
