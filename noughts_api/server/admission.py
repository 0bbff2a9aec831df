"""Decides when each request may have a thread.

Python runs one thread at a time, so admitting more than a few requests only slows them all.
A share has one request at most in line for each kind of slot. So shares are served in rotation,
however many requests each has sent. An address has no more requests in line than there are slots,
so a caller from another address goes next, however many players the first has.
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
    """Each kind has its own slots, so a locked database stops no read, and a frozen one no page."""

    READ = auto()
    WRITE = auto()
    NO_DATABASE = auto()


SLOTS = {Kind.READ: 2, Kind.WRITE: 3, Kind.NO_DATABASE: 2}
# Every request that has a thread holds a slot or is counted by a gate, so there is always a thread
# for whoever is admitted. The spare ones are for the watcher and for looking up tokens.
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
        """Django's answer to the call, which is a 503 if it queues or runs for too long."""
        path = call.path
        kind = _kind_of(call.method, path)
        share = await self._share_of(call, path, kind)
        lock_keys: list[Hashable] = [(kind, share)]
        game_id = GAME_ID.search(path.lower())
        if game_id:
            # Both players of a locked game then use one slot between them.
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
        """Returns the key of the queue that this request waits in, which is called its share.

        A player has one share. An address has one for each thing that it does without a player, so
        that a probe never waits behind other requests, nor a sign-up behind junk tokens. The admin
        and signing in can be slow, so each has its own share too.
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

        The locks are held until the answer. The slot is given back sooner if the call comes to a
        gate. If the wait is cancelled, whatever was taken so far is released.
        """
        with ExitStack() as taken:
            for key in lock_keys:
                lock = self.locks.setdefault(key, asyncio.Lock())
                await lock.acquire()
                taken.callback(lock.release)
            # A stack of its own releases the slot once, whether at a gate or at the end.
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
