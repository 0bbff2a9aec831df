"""Background work. Any number of processes may do it at once, since each claims its rows."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection

from games.jobs import cleanup, heartbeat, timeouts, webhooks
from games.players import erasure
from noughts_api import gates
from noughts_api.logs import first_line
from noughts_api.outages import is_outage

logger = logging.getLogger(__name__)

# A job does a little work, and returns zero or False if it can rest.
Job = Callable[[], int]

# Even with a backlog, a job pauses, to leave the processor and the write lock to play.
BUSY_PAUSE_SECONDS = 0.02


@contextmanager
def running(*, serves_requests: bool = True) -> Iterator[None]:
    """Runs each job on a thread of its own, so that a slow job delays no other."""
    stop = threading.Event()
    threads = [
        _start(timeouts.commit_due, idle_seconds=0.5, stop=stop),
        _start(erasure.continue_unfinished, idle_seconds=2, stop=stop),
        _start(cleanup.delete_expired_games, idle_seconds=1, stop=stop),
        _start(cleanup.delete_expired_rows, idle_seconds=5, stop=stop),
    ]
    if serves_requests:
        threads.append(_start(heartbeat.beat, idle_seconds=0.5, stop=stop))
    if settings.WEBHOOK_URL:
        threads.append(_start(webhooks.Sender().send_due, idle_seconds=0.2, stop=stop))
    else:
        # Webhooks are off, but events may remain from when they were on. They must still be
        # deleted, because they can hold the account id of a player who has since been erased.
        threads.append(_start(webhooks.drop_expired, idle_seconds=10, stop=stop))
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join(1)  # Work that is cut off is rolled back, or done again later.


def start_heartbeat() -> None:
    """For a WSGI server, which runs no other job. It beats until the process ends."""
    _start(heartbeat.beat, idle_seconds=0.5, stop=threading.Event())


def _start(job: Job, *, idle_seconds: float, stop: threading.Event) -> threading.Thread:
    thread = threading.Thread(target=_repeat, args=(job, idle_seconds, stop), daemon=True)
    thread.start()
    return thread


def _repeat(job: Job, idle_seconds: float, stop: threading.Event) -> None:
    """Runs the job until `stop` is set, with a longer pause when it finds nothing or fails."""
    pause = 0.0
    last_failure = None
    while not stop.wait(pause):
        try:
            found_work = job()
        except Exception as error:
            # A failure is logged once, however long it lasts.
            if type(error) is not last_failure:
                is_bug = not is_outage(error)
                logger.error("A job will be retried: %s", first_line(error), exc_info=is_bug)
            last_failure = type(error)
            pause = idle_seconds
            connection.close()
        else:
            last_failure = None
            pause = BUSY_PAUSE_SECONDS if found_work else idle_seconds
            gates.give_back_connection()
    connection.close()
