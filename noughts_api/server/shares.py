"""Finds the player whose token a request has, so that `admission` can queue players fairly.

Each caller's own queue is called their share.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Collection, Hashable, Mapping
from concurrent.futures import Executor
from hashlib import sha256
from itertools import islice

from django.db import Error, close_old_connections

# Takes Authorization headers, and gives the id of the player for each one that is valid.
Identify = Callable[[Collection[str]], Mapping[str, Hashable]]

MAX_REMEMBERED = 10_000
MAX_BATCH = 500
MAX_LOOK_UP_SECONDS = 1


class Shares:
    """A cache of which player each Authorization header belongs to.

    It decides only the order in which requests are served. Each view still checks the token itself.

    Tokens that are not in the cache are looked up in batches. So a flood of wrong tokens costs only
    a few queries, and a real player at the same address does not queue behind the flood.
    """

    def __init__(self, executor: Executor, identify: Identify) -> None:
        self.executor = executor
        self.identify = identify
        # Player ids by the hash of their header, with the least recently used first.
        self.known: OrderedDict[bytes, Hashable] = OrderedDict()
        # The header that each waiting request wants looked up.
        self.unknown: dict[asyncio.Future[Hashable], str] = {}
        self.looking_up: asyncio.Task[None] | None = None

    def known_player(self, header: str) -> Hashable:
        """Returns the id of the header's player if it is in the cache, or else None."""
        digest = _digest(header)
        if digest in self.known:
            self.known.move_to_end(digest)
        return self.known.get(digest)

    async def look_up_player(self, header: str) -> Hashable:
        """Returns the player's id, or None if the token is wrong or the database is too slow.

        This adds the header to `unknown`, and waits for `_look_up_all` to find its player.
        """
        found: asyncio.Future[Hashable] = asyncio.get_running_loop().create_future()
        self.unknown[found] = header
        if not self.looking_up or self.looking_up.done():
            self.looking_up = asyncio.create_task(self._look_up_all())
        await asyncio.wait([found], timeout=MAX_LOOK_UP_SECONDS)
        self.unknown.pop(found, None)
        return found.result() if found.done() else None

    async def _look_up_all(self) -> None:
        """Answers the requests that wait in `look_up_player`, with one query for each batch."""
        loop = asyncio.get_running_loop()
        while self.unknown:
            batch = dict(islice(self.unknown.items(), MAX_BATCH))
            players = await loop.run_in_executor(self.executor, self._query, set(batch.values()))
            for header, player_id in players.items():
                self.known[_digest(header)] = player_id
            while len(self.known) > MAX_REMEMBERED:
                self.known.popitem(last=False)
            for found, header in batch.items():
                found.set_result(players.get(header))
                self.unknown.pop(found, None)

    def _query(self, headers: Collection[str]) -> Mapping[str, Hashable]:
        try:
            return self.identify(headers)
        except Error:
            return {}  # Each view will report the outage for itself.
        finally:
            close_old_connections()


def _digest(header: str) -> bytes:
    return sha256(header.encode()).digest()
