"""Group commit: a commit waits for the disk, and on SQLite holds the one write lock meanwhile.

The views of the requests in the queue are called first, with their writes put off. One transaction
then makes all the writes, and only after it has committed is any of those requests answered.
"""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from threading import Lock
from typing import NamedTuple

from django.db import connection, transaction
from psycopg.errors import DeadlockDetected, LockNotAvailable, QueryCanceled

from noughts_api.server.calls import Answer, Call

# False if it lost a race and wrote nothing, so that its request has to be called again.
Write = Callable[[], bool]
# Collects the write, if any, that a request puts off.
Deferring = Callable[[], AbstractContextManager[list[Write]]]

MAX_BATCH = 16
# PostgreSQL's ways to say that it cut short a wait for a lock, and committed nothing.
GAVE_WAY = (LockNotAvailable, QueryCanceled, DeadlockDetected)


class Job(NamedTuple):
    call: Call
    answer: Future[Answer]


class Held(NamedTuple):
    job: Job
    answer: Answer
    write: Write


class Batcher:
    def __init__(self, deferring: Deferring, threads: int) -> None:
        self.deferring = deferring
        self.batched: deque[Job] = deque()
        self.alone: deque[Job] = deque()  # these may wait for locks, so no batch waits for them
        self.threads = ThreadPoolExecutor(threads, "writes")
        self.waking = Lock()  # held from asking for a thread until it starts

    def submit(self, call: Call, *, batched: bool) -> Future[Answer]:
        job = Job(call, Future())
        job.answer.set_running_or_notify_cancel()  # from here on, it cannot be called off
        (self.batched if batched else self.alone).append(job)
        self._wake()
        return job.answer

    def _wake(self) -> None:
        if (self.alone or self.batched) and self.waking.acquire(blocking=False):
            self.threads.submit(self._work)

    def _work(self) -> None:
        self.waking.release()
        while self.alone or self.batched:
            for job in _take(self.alone):
                self._wake()  # another thread, for the rest
                _call(job, nullcontext([]))
            self._run_batch()

    def _run_batch(self) -> None:
        held = [one for job in _take(self.batched) if (one := _call(job, self.deferring()))]
        # An overdue request will be refused, so it must change nothing.
        _commit([one for one in held if not one.job.call.overdue])
        for job, *_ in reversed(held):
            if not job.answer.done():
                # Django answers anew: from the game as it now is, or with the failure.
                self.alone.appendleft(job)


def _take(queue: deque[Job]) -> Iterator[Job]:
    """Only those queued by now, so that neither queue keeps the other waiting."""
    with suppress(IndexError):  # another thread took the rest
        for _ in range(min(len(queue), MAX_BATCH)):
            yield queue.popleft()


def _call(job: Job, deferring: AbstractContextManager[list[Write]]) -> Held | None:
    """Call the view, and answer at once unless it put off a write."""
    try:
        with deferring as writes:
            answer = job.call.run()
        if writes and answer.status < 400:
            return Held(job, answer, *writes)
        job.answer.set_result(answer)
    except Exception as error:
        job.answer.set_exception(error)
    return None


def _commit(batch: list[Held]) -> None:
    """Make the writes, and answer those that landed."""
    shared = len(batch) > 1
    try:
        with _one_transaction() if shared else nullcontext():
            written = [one for one in batch if one.write()]
    except Exception as error:
        if not (shared and isinstance(error.__cause__, GAVE_WAY)):
            for one in batch:
                one.job.call.visit.failure = error
    else:
        for one in written:
            one.job.answer.set_result(one.answer)


@contextmanager
def _one_transaction() -> Iterator[None]:
    with transaction.atomic():
        if connection.vendor == "postgresql":
            # A batch locks rows in no set order, so it gives way long before it could deadlock.
            with connection.cursor() as cursor:
                cursor.execute("SET LOCAL lock_timeout = '20ms'")
        yield
