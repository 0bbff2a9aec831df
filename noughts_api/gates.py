"""Bulkheads for slow work. Each kind has its own queue, called a gate, and so delays no other kind.

    with gates.DOCUMENTS.turn():
        picture = draw(...)

The server runs only a few requests at a time, and each holds one of its admission slots. A request
that reaches a gate gives up its slot and its database connection, so that other requests can use
them. It waits for its turn, and then carries on in the same thread. It does not get a slot again,
so any work after the `with` block should be brief.
"""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from django.conf import settings
from django.db import connection

TOO_BUSY = "The service is too busy"


class Busy(Exception):
    """A gate's queue is full, or the request has waited in it for too long."""


@dataclass(eq=False)
class AdmittedRequest:
    """A request that the server has given a thread and an admission slot."""

    give_back_slot: Callable[[], object]
    address: str = ""
    inside_gate: bool = False
    # Each of these gates counts this request against its `max_threads` until the request ends.
    gates_passed: set["Gate"] = field(default_factory=set)


_request: ContextVar[AdmittedRequest | None] = ContextVar("request", default=None)


@contextmanager
def admitted(request: AdmittedRequest) -> Iterator[None]:
    """Makes gates apply to the request that runs in this block. Outside it, gates do nothing."""
    token = _request.set(request)
    try:
        yield
    finally:
        _request.reset(token)
        for gate in request.gates_passed:
            gate.free_thread(request)


def max_queue_seconds() -> float:
    """Returns how long a request may queue before it is refused.

    This is shorter than a write's wait for a lock. So while the database is locked, the requests
    that are queued behind a blocked write are refused, and do not each wait for the lock in turn.
    """
    return 0.8 * settings.LOCK_SECONDS


def give_back_connection() -> None:
    """Puts this thread's database connection back in the pool. The next query borrows another."""
    if getattr(connection, "pool", None) and not connection.in_atomic_block:
        connection.close()


class Gate:
    """A bulkhead that lets `at_once` requests do one kind of slow work at a time.

    The queue is fair: IP addresses are served in rotation, and each address's requests are served
    in the order that they came.

    The gate holds up to `max_threads` requests, counting both those that wait and those that have
    passed it. When it is full, a new request waits up to `room_seconds` for a place, while still
    holding its admission slot. If no place comes free, the request is refused.
    """

    def __init__(
        self,
        *,
        at_once: int,
        max_threads: int,
        queue_seconds: float | None = None,
        room_seconds: float = 0,
    ) -> None:
        self.at_once = at_once
        self.max_threads = max_threads
        self.queue_seconds = queue_seconds
        self.room_seconds = room_seconds
        self.threads_by_address: Counter[str] = Counter()
        self.threads_changed = threading.Condition()
        # The queue is a list, because a semaphore does not keep its waiters in order. A caller who
        # had just left could take it again ahead of the others.
        self.queue: list[AdmittedRequest] = []
        self.queue_changed = threading.Condition()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Waits for this request's turn, or raises Busy.

        Call this before you write anything, since Busy tells the client that nothing has changed.
        """
        request = _request.get()
        # A request inside another gate or a transaction does not queue here. It would block
        # everybody who needs that gate, or that transaction's locks, for as long as it waited.
        if request is None or request.inside_gate or connection.in_atomic_block:
            yield
            return
        self._step_aside(request)
        try:
            self._wait_in_queue(request)
            request.inside_gate = True
            yield
        finally:
            request.inside_gate = False
            with self.queue_changed:
                self.queue.remove(request)
                self.queue_changed.notify_all()

    def reserve_thread(self) -> None:
        """Takes a place at this gate without queueing for a turn, and frees the admission slot.

        Raises Busy if the gate is full. `admitted` frees the place when the request ends.
        """
        request = _request.get()
        if request is not None:
            self._step_aside(request)

    def free_thread(self, request: AdmittedRequest) -> None:
        with self.threads_changed:
            self.threads_by_address -= Counter([request.address])
            self.threads_changed.notify_all()

    def _step_aside(self, request: AdmittedRequest) -> None:
        """Gives the request a place at this gate, and frees its admission slot and its connection.

        Raises Busy if the gate has no place for another request from this address.
        """

        def has_room() -> bool:
            free = self.max_threads - self.threads_by_address.total()
            # One address must not fill the gate. So it has to leave as many places free as it
            # already holds, up to a sixth of all the places.
            left_for_others = min(self.threads_by_address[request.address], self.max_threads // 6)
            return free > left_for_others

        if self not in request.gates_passed:
            with self.threads_changed:
                if not self.threads_changed.wait_for(has_room, self.room_seconds):
                    raise Busy
                self.threads_by_address[request.address] += 1
            request.gates_passed.add(self)
        give_back_connection()
        request.give_back_slot()

    def _wait_in_queue(self, request: AdmittedRequest) -> None:
        """Joins the queue, and returns once the request is among the first `at_once` in it.

        Raises Busy if that takes too long. Either way, the caller must remove the request from the
        queue.
        """

        def is_first() -> bool:
            return request in self.queue[: self.at_once]

        seconds = self.queue_seconds or max_queue_seconds()
        with self.queue_changed:
            self.queue.insert(self._place_for(request), request)
            in_time = self.queue_changed.wait_for(is_first, seconds)
        if not in_time:
            raise Busy

    def _place_for(self, request: AdmittedRequest) -> int:
        """Returns where the request joins the queue, so that addresses are served in rotation.

        An address's first request goes before any other address's second, and so on.
        """
        own_rank = 1 + sum(other.address == request.address for other in self.queue)
        ranks: Counter[str] = Counter()
        # A new request never goes ahead of those whose turn has begun.
        place = min(self.at_once, len(self.queue))
        for index, other in enumerate(self.queue):
            ranks[other.address] += 1
            if ranks[other.address] <= own_rank:
                place = max(place, index + 1)
        return place


# This is for the engine's searches in the bigger variants: hints, reviews and moves by `hard`.
# A player is watching the board, so these queue for less time than other work.
SEARCH = Gate(at_once=1, max_threads=24, queue_seconds=2)
# This is for one step of a long job, such as recording one of a player's many timeouts. Steps are
# brief, so a full gate soon has a place again, and is worth a short wait.
BACKLOG = Gate(at_once=3, max_threads=24, room_seconds=0.1)
# This is for fetching a sign-in provider's keys. It lets many through at once, so that one slow
# provider does not hold up the others.
SIGN_IN = Gate(at_once=16, max_threads=16)
ADMIN = Gate(at_once=1, max_threads=8)
# This is for strategy maps and the schema. Each is slow to make the first time, and is then cached.
DOCUMENTS = Gate(at_once=1, max_threads=16, room_seconds=0.1)
# A streamed answer keeps its thread until the client has read it all.
STREAMS = Gate(at_once=8, max_threads=8)

ALL = (SEARCH, BACKLOG, SIGN_IN, ADMIN, DOCUMENTS, STREAMS)
