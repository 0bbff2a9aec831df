"""Long polls: how a synchronous view waits for a change without holding a thread."""

import math
import threading
import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from datetime import datetime
from weakref import WeakValueDictionary

from django.http import HttpRequest
from django.utils import timezone

from noughts_api import gates, metrics
from noughts_api.http.problems import Problem
from noughts_api.http.request import wsgi_server_of
from noughts_api.http.state import Wait, state_of

POLL_SECONDS = 0.1
MAX_WSGI_WAIT_SECONDS = 0.5  # A WSGI server has few workers, and other requests need them.
MAX_WAITS = 20  # Each player may have this many long polls open in each process.

# The values are weak, so a player's entry goes when their last long poll ends.
_waits_left: WeakValueDictionary[Hashable, threading.Semaphore] = WeakValueDictionary()


class Parked(Exception):
    """Ends a long poll's view without building an answer. The server will run the view again."""


def seconds_until(due: datetime | None) -> float:
    return (due - timezone.now()).total_seconds() if due else math.inf


def park_or_sleep(request: HttpRequest, wait: Wait, player_id: Hashable, timeout: float) -> bool:
    """Pauses a long poll, and returns whether the view should look for a change again.

    It returns True after a short sleep, or False at once if the time is up. Under `noughts serve`
    it raises Parked and does not sleep, and the server runs the view again later.
    """
    state = state_of(request)
    if _on_wsgi_server(request):
        timeout = min(timeout, MAX_WSGI_WAIT_SECONDS)
    seconds_left = timeout - state.age
    if seconds_left <= 0 or state.out_of_time:
        return False
    if not state.has_waited:
        state.until_finished.enter_context(_counted_as_open(player_id))
        state.has_waited = True
    if state.has_front:
        state.wait = wait._replace(seconds=min(wait.seconds, seconds_left))
        raise Parked
    gates.give_back_connection()
    time.sleep(POLL_SECONDS)
    return True


def _on_wsgi_server(request: HttpRequest) -> bool:
    """Returns whether a long poll would tie up a worker. `runserver` has threads to spare."""
    server = wsgi_server_of(request.META)
    return bool(server) and not server.startswith("WSGIServer")


@contextmanager
def _counted_as_open(caller: Hashable) -> Iterator[None]:
    """Counts an open long poll against the caller's limit, or refuses it with a 429."""
    waits_left = _waits_left.setdefault(caller, threading.Semaphore(MAX_WAITS))
    if not waits_left.acquire(blocking=False):
        detail = f"A player may hold {MAX_WAITS} waits at once. Close one, or let it end."
        raise Problem("rate_limited", detail, headers={"Retry-After": "1"})
    metrics.count_waits(+1)
    try:
        yield
    finally:
        metrics.count_waits(-1)
        waits_left.release()
