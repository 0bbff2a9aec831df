"""Holds the long polls that have no news, and wakes each when its game or feed changes.

It finds changes by polling the database, so it also sees those that other processes make.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Iterable
from concurrent.futures import Executor
from typing import Any

from django.db import Error, close_old_connections

from noughts_api.http.state import Poll, Wait
from noughts_api.http.waiting import POLL_SECONDS


class Watcher:
    def __init__(self, executor: Executor) -> None:
        self.executor = executor
        self.parked: dict[asyncio.Future[None], Wait] = {}
        self.polling: asyncio.Task[None] | None = None
        self.closed = False

    async def park(self, wait: Wait, hang_up: Awaitable[object]) -> bool:
        """Sleeps until there may be news or the time is up. Returns False if the client hung up."""
        woken = asyncio.get_running_loop().create_future()
        gone = asyncio.ensure_future(hang_up)
        self.parked[woken] = wait
        if not self.polling or self.polling.done():
            self.polling = asyncio.create_task(self.poll())
        try:
            timeout = 0 if self.closed else wait.seconds
            await asyncio.wait([woken, gone], timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
            return not gone.done()
        finally:
            gone.cancel()
            del self.parked[woken]

    async def poll(self) -> None:
        """Wakes each parked request that has news, for as long as any is parked."""
        loop = asyncio.get_running_loop()
        while self.parked:
            await asyncio.sleep(POLL_SECONDS)
            # The other thread gets a copy, because requests come and go while it is reading.
            parked = self.parked.copy()
            if parked:
                to_wake = await loop.run_in_executor(self.executor, _with_news, parked)
                _wake(to_wake)

    def close(self) -> None:
        """Wakes every long poll now, because an open request would delay the server's exit."""
        self.closed = True
        _wake(self.parked)


def _with_news(parked: dict[asyncio.Future[None], Wait]) -> Iterable[asyncio.Future[None]]:
    """Returns the futures of the waiting requests whose game or feed has changed."""
    keys: dict[Poll, set[Any]] = defaultdict(set)
    for wait in parked.values():
        keys[wait.poll].add(wait.key)
    try:
        versions = {poll: poll(keys[poll]) for poll in keys}
    except Error:
        return parked  # Each view will report the outage for itself.
    finally:
        close_old_connections()
    return [
        woken for woken, wait in parked.items() if versions[wait.poll].get(wait.key) != wait.version
    ]


def _wake(futures: Iterable[asyncio.Future[None]]) -> None:
    for woken in futures:
        if not woken.done():
            woken.set_result(None)
