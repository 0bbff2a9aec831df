"""Admission control: decides when each request may run on a thread.

Python runs one thread at a time, so running more than a few requests at once only slows them all. A
request therefore has to get one of a few slots first.

The queue for the slots is fair in two ways. Each caller, which is a player or else an IP address,
may have only one request of each kind in the queue. The rest wait behind that caller's own lock, so
callers are served in rotation. And each address may have only as many requests in the queue as
there are slots, so an address with many players cannot crowd out another address.
"""

import asyncio
import re
from collections.abc import Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from enum import Enum, auto
from weakref import WeakValueDictionary

from django.conf import settings

from noughts_api import gates
from noughts_api.http import health, paths
from noughts_api.http.problems import unavailable
from noughts_api.server.calls import Answer, Call, Run
from noughts_api.server.shares import Identify, Shares

NO_ANSWER = "The request is taking too long, and may yet be carried out"
GAME_ID = re.compile(r"[\w-]{36}")


class Kind(Enum):
    """The kinds of request, each of which has its own slots.

    So reads still run while writes wait for a lock, and the page is served while the database is
    frozen.
    """

    READ = auto()
    WRITE = auto()
    NO_DATABASE = auto()


SLOTS = {Kind.READ: 2, Kind.WRITE: 3, Kind.NO_DATABASE: 2}
# A running request holds either a slot or a place at a gate. With a thread for each of those, an
# admitted request never waits for a thread. The four spare threads are for the watcher's query and
# for looking up tokens.
MAX_THREADS = sum(SLOTS.values()) + sum(gate.max_threads for gate in gates.ALL) + 4


class Admission:
    def __init__(self, identify: Identify) -> None:
        self.executor = ThreadPoolExecutor(MAX_THREADS, "django")
        self.shares = Shares(self.executor, identify)
        self.slots = {kind: asyncio.Semaphore(count) for kind, count in SLOTS.items()}
        # A lock is forgotten once no request holds it or waits for it.
        self.locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self.by_address: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    async def run(self, call: Call) -> Answer:
        """Returns Django's answer to the call, or a 503 if the call queues or runs for too long."""
        path = call.path
        kind = _kind_of(call.method, path)
        share = await self._share_of(call, path, kind)
        lock_keys: list[Hashable] = [(kind, share)]
        game_id = GAME_ID.search(path.lower())
        if game_id:
            # One game runs only one request of each kind at a time. If the game's row is locked,
            # its two players' moves then tie up only one slot.
            lock_keys.append((kind, game_id[0]))

        try:
            async with asyncio.timeout(gates.max_queue_seconds()):
                run = await self._start(call, kind, lock_keys)
        except TimeoutError:
            return await self._refuse(call, share, gates.TOO_BUSY)

        # Twice LOCK_SECONDS is enough for the longest time in the queue, followed by the longest
        # wait for one database lock.
        seconds_left = 2 * settings.LOCK_SECONDS - call.age
        try:
            async with asyncio.timeout(None if paths.in_admin(path) else seconds_left):
                return await run.answer
        except TimeoutError:
            return await self._refuse(call, share, NO_ANSWER)

    async def _share_of(self, call: Call, path: str, kind: Kind) -> Hashable:
        """Returns the key of the caller's own queue, which we call their share.

        A player has one share. Requests without a player use their address's shares. An address has
        several, so that a health check never waits behind other requests, and a sign-up never waits
        behind requests with wrong tokens. The admin and signing in can be slow, so each of those
        has its own share too.
        """
        if health.check_at(path):
            return call.address, "health"
        if paths.in_admin(path):
            return call.address, "admin"
        header = call.environ.get("HTTP_AUTHORIZATION", "")
        player_id = self.shares.known_player(header)
        if header and not player_id and kind is not Kind.NO_DATABASE:
            player_id = await self.shares.look_up_player(header)
        if player_id:
            return player_id
        if path.removesuffix("/") == settings.SIGN_IN_PATH:
            return call.address, "sign-in"
        if header:
            return call.address, "wrong token"
        return call.address

    async def _start(self, call: Call, kind: Kind, lock_keys: list[Hashable]) -> Run:
        """Waits for each lock and then for a slot, and starts the call on a thread.

        The locks and the slot are held until the call has its answer. If the call reaches a gate,
        the slot is released then. If the wait is cancelled, whatever was taken so far is released.
        """
        with ExitStack() as taken:
            for key in lock_keys:
                lock = self.locks.setdefault(key, asyncio.Lock())
                await lock.acquire()
                taken.callback(lock.release)
            # The slot has its own ExitStack, which is closed at a gate and again at the end. Only
            # the first of those releases the slot.
            slot = taken.enter_context(ExitStack())
            for_address = self.by_address.setdefault(
                (kind, call.address), asyncio.Semaphore(SLOTS[kind])
            )
            for semaphore in (for_address, self.slots[kind]):
                await semaphore.acquire()
                slot.callback(semaphore.release)
            held = taken.pop_all()

        run = Run(call, on_gate=slot.close, on_answer=held.close)
        self.executor.submit(run.on_thread)
        return run

    async def _refuse(self, call: Call, share: Hashable, why: str) -> Answer:
        """Marks the call as failed, and runs it through Django to get a 503.

        Middleware makes that answer without the view, so that it has the usual headers and log
        line.
        """
        call.state.failure = unavailable(why)
        call.state.out_of_time = True
        run = await self._start(call, Kind.NO_DATABASE, [("refusal", share)])
        return await run.answer


def _kind_of(method: str, path: str) -> Kind:
    if re.match(settings.NO_DATABASE_URLS_REGEX, path):
        return Kind.NO_DATABASE
    return Kind.READ if method in ("GET", "HEAD", "OPTIONS") else Kind.WRITE
