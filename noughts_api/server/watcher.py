"""Wakes parked requests. It polls the database, so it sees the changes of every process."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping
from concurrent.futures import Executor
from typing import Any

from django.db import Error, close_old_connections

from noughts_api.http.visits import Wait
from noughts_api.http.waiting import POLL_SECONDS

# The current version of each key that still exists.
Versions = Callable[[Collection[Any]], Mapping[Any, int]]


class Watcher:
    def __init__(self, versions: Versions, lane: Executor) -> None:
        self.versions, self.lane = versions, lane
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
                keys = {wait.key for wait in parked.values()}
                versions = await loop.run_in_executor(self.lane, self._poll, keys)
                for woken, wait in parked.items():
                    if versions.get(wait.key) != wait.version and not woken.done():
                        woken.set_result(None)

    def close(self) -> None:
        """Answer every wait now: an open one would hold up the server's exit."""
        self.closed = True
        for woken in self.parked:
            if not woken.done():
                woken.set_result(None)

    def _poll(self, keys: Collection[Any]) -> Mapping[Any, int]:
        try:
            return self.versions(keys)
        except Error:
            close_old_connections()
            return {}  # wakes them all, and each view reports the outage for itself
