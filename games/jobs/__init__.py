"""Background work. Any number of processes may do it at once, since each claims its rows."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection

from games.jobs import timeouts, webhooks
from noughts_api import gates
from noughts_api.logs import OUTAGES, first_line

logger = logging.getLogger(__name__)

Job = Callable[[], int]  # does a little work, and says how much it found

BUSY_SECONDS = 0.02  # even a backlog leaves the processor and the write lock to play


@contextmanager
def running() -> Iterator[None]:
    """A thread for each job, so that a slow receiver delays no timeout."""
    jobs: list[tuple[Job, float]] = [(timeouts.commit_due, 0.5)]
    if settings.WEBHOOK_URL:
        jobs.append((webhooks.Sender().send_due, 0.2))
    stop = threading.Event()
    threads = [threading.Thread(target=_repeat, args=(*job, stop), daemon=True) for job in jobs]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join(1)  # work that is cut off is rolled back, or done again


def _repeat(job: Job, idle_seconds: float, stop: threading.Event) -> None:
    busy, failing = 0, False
    while not stop.wait(BUSY_SECONDS if busy else idle_seconds):
        try:
            busy, failing = job(), False
        except Exception as error:
            if not failing:  # once, however long an outage lasts
                outage = isinstance(error, OUTAGES)
                logger.error("A job will be retried: %s", first_line(error), exc_info=not outage)
            busy, failing = 0, True
            connection.close()
        gates.give_back_connection()
    connection.close()
