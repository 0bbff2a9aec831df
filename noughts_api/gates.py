"""Gates, at which slow work waits so that it holds up only work of its own kind.

    with gates.DOCUMENTS.turn():
        picture = draw(...)

The server admits only a few requests at a time. A request that comes to a gate gives back its
admission slot and its database connection, waits for its turn, and carries on in the same thread.
It is not admitted again afterwards, so whatever follows the gate should be brief.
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
    """What the gates know of a request that the server has admitted."""

    give_back_slot: Callable[[], object]
    address: str = ""
    inside_gate: bool = False
    # The gates that count this request's thread among theirs, until the request ends.
    gates_passed: set["Gate"] = field(default_factory=set)


_request: ContextVar[AdmittedRequest | None] = ContextVar("request", default=None)


@contextmanager
def admitted(request: AdmittedRequest) -> Iterator[None]:
    """The server runs each request inside this. Anywhere else, gates do nothing."""
    token = _request.set(request)
    try:
        yield
    finally:
        _request.reset(token)
        for gate in request.gates_passed:
            gate.free_thread(request)


def max_queue_seconds() -> float:
    """Less than a write may wait for a lock, so that those behind it do not each wait in turn."""
    return 0.8 * settings.LOCK_SECONDS


def give_back_connection() -> None:
    """Returns this thread's connection to its pool, if any. The next query takes another."""
    if getattr(connection, "pool", None) and not connection.in_atomic_block:
        connection.close()


class Gate:
    """Lets `at_once` requests through at a time.

    Addresses are served in rotation, and the requests of each in the order that they came.
    Up to `max_threads` requests may be at the gate or past it. One more waits `room_seconds` for
    room, still holding its admission slot, and is then refused.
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
        # A list, because a semaphore would let whoever has just left come back ahead of the rest.
        self.queue: list[AdmittedRequest] = []
        self.queue_changed = threading.Condition()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Waits for this request's turn, or raises Busy. Call it before changing anything."""
        request = _request.get()
        # Waiting inside another gate or a transaction would keep others from what that holds.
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
        """Moves this request from its admission slot to this gate's count of threads.

        It does not queue, and raises Busy if there is no room. `admitted` frees the thread when the
        request ends.
        """
        request = _request.get()
        if request is not None:
            self._step_aside(request)

    def free_thread(self, request: AdmittedRequest) -> None:
        with self.threads_changed:
            self.threads_by_address -= Counter([request.address])
            self.threads_changed.notify_all()

    def _step_aside(self, request: AdmittedRequest) -> None:
        """Counts the request's thread among this gate's, and frees its slot and its connection.

        Raises Busy if the gate has no room for another thread from this address.
        """

        def has_room() -> bool:
            free = self.max_threads - self.threads_by_address.total()
            # An address that holds n threads may take another only if n would still be free. It
            # never has to leave more than a sixth of `max_threads` free.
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
        place = min(self.at_once, len(self.queue))  # Those who are through the gate stay there.
        for index, other in enumerate(self.queue):
            ranks[other.address] += 1
            if ranks[other.address] <= own_rank:
                place = max(place, index + 1)
        return place


# A quick refusal beats a slow reply, so searches queue for less time than other work.
SEARCH = Gate(at_once=1, max_threads=24, queue_seconds=2)
# One step of work that has no bound, such as one of a player's timeouts. Steps are brief, so in a
# rush room comes soon.
BACKLOG = Gate(at_once=3, max_threads=24, room_seconds=0.1)
# Fetching a provider's keys. One provider's slowness must leave turns for the others.
SIGN_IN = Gate(at_once=16, max_threads=16)
ADMIN = Gate(at_once=1, max_threads=8)
# Strategy maps and the schema, each of which is made once and then cached.
DOCUMENTS = Gate(at_once=1, max_threads=16, room_seconds=0.1)
# A streamed answer keeps its thread until the client has read it all.
STREAMS = Gate(at_once=8, max_threads=8)

ALL = (SEARCH, BACKLOG, SIGN_IN, ADMIN, DOCUMENTS, STREAMS)
