"""Group commit for SQLite, whose one write lock is held for as long as the disk takes to sync.

The views of the requests in the queue are called first, with their writes put off. One transaction
then makes all the writes, and only after it has committed is any of those requests answered.
"""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from typing import NamedTuple

from django.db import transaction

from noughts_api.server.calls import Answer, Call

# False if it lost a race and wrote nothing, so that its request has to be called again.
Write = Callable[[], bool]
# Collects the write, if any, that a request puts off.
Deferring = Callable[[], AbstractContextManager[list[Write]]]

MAX_BATCH = 16


class Job(NamedTuple):
    call: Call
    answer: Future[Answer]


class Batcher:
    def __init__(self, deferring: Deferring) -> None:
        self.deferring = deferring
        self.queue: deque[Job] = deque()
        self.thread = ThreadPoolExecutor(1, "writes")

    def submit(self, call: Call) -> Future[Answer]:
        job = Job(call, Future())
        job.answer.set_running_or_notify_cancel()  # from here on, it cannot be called off
        self.queue.append(job)
        self.thread.submit(self._run_batch)
        return job.answer

    def _run_batch(self) -> None:
        held: list[tuple[Job, Answer, list[Write]]] = []
        # Only those queued by now, or a stream of other writes would keep a move from its commit.
        for _ in range(min(len(self.queue), MAX_BATCH)):
            job = self.queue.popleft()
            try:
                with self.deferring() as writes:
                    answer = job.call.run()
            except Exception as error:
                job.answer.set_exception(error)
            else:
                if writes and answer.status < 400:
                    held.append((job, answer, writes))
                else:
                    job.answer.set_result(answer)
        if held:
            self._commit(held)

    def _commit(self, held: list[tuple[Job, Answer, list[Write]]]) -> None:
        try:
            with transaction.atomic():
                # A request that the front has already refused as too slow must change nothing.
                written = [not job.call.visit.failure and write() for job, _, (write,) in held]
        except Exception as error:
            written = [False] * len(held)
            for job, *_ in held:
                job.call.visit.failure = error
        for (job, answer, _), was_written in zip(held, written, strict=True):
            if was_written:
                job.answer.set_result(answer)
            else:
                # Django answers anew: with the game as it now is, or with the failure.
                self.queue.appendleft(job)
                self.thread.submit(self._run_batch)
