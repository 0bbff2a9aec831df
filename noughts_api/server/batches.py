"""Group commit: a commit waits for the disk, and on SQLite holds the one write lock meanwhile.

The views of the requests in the queue are called first, with their writes put off. One transaction
then makes all the writes, and only after it has committed is any of those requests answered.
"""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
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

    def run_alone(self) -> None:
        """Django answers anew: with the failure, or from the game as it now is."""
        try:
            self.answer.set_result(self.call.run())
        except Exception as error:
            self.answer.set_exception(error)


class Held(NamedTuple):
    job: Job
    answer: Answer
    write: Write


class Batcher:
    def __init__(self, deferring: Deferring, threads: int) -> None:
        self.deferring = deferring
        self.queue: deque[Job] = deque()
        self.threads = ThreadPoolExecutor(threads, "writes")

    def submit(self, call: Call) -> Future[Answer]:
        job = Job(call, Future())
        job.answer.set_running_or_notify_cancel()  # from here on, it cannot be called off
        self.queue.append(job)
        self.threads.submit(self._run_batch)
        return job.answer

    def _run_batch(self) -> None:
        held = [one for job in self._take() if (one := self._hold(job))]
        # Begun any later, a write could land after the front had answered it with a 503.
        _commit([one for one in held if not one.job.call.overdue])
        for job in (one.job for one in held if not one.job.answer.done()):
            if job.call.visit.failure:
                job.run_alone()
            else:
                self.threads.submit(job.run_alone)  # it may have to wait for a lock

    def _take(self) -> Iterator[Job]:
        # Only those queued by now, or a stream of other writes would keep a move from its commit.
        with suppress(IndexError):  # another thread took the rest
            for _ in range(min(len(self.queue), MAX_BATCH)):
                yield self.queue.popleft()

    def _hold(self, job: Job) -> Held | None:
        """Call the view, and answer at once unless it put off a write."""
        try:
            with self.deferring() as writes:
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
