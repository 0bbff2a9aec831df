"""How a synchronous view waits for a change without holding a thread."""

import math
import threading
import time
from collections.abc import Hashable
from datetime import datetime
from weakref import WeakValueDictionary

from django.http import HttpRequest
from django.utils import timezone

from noughts_api import metrics
from noughts_api.http.problems import Problem
from noughts_api.http.state import Wait, state_of

POLL_SECONDS = 0.1
BORROWED_SECONDS = 0.5  # the longest wait on a WSGI server, whose few workers others need
MAX_WAITS = 20  # for each player, in each process

_open_waits: WeakValueDictionary[Hashable, threading.Semaphore] = WeakValueDictionary()


def seconds_until(due: datetime | None) -> float:
    return (due - timezone.now()).total_seconds() if due else math.inf


def pause(request: HttpRequest, wait: Wait, caller: Hashable, timeout: float) -> bool:
    """Let time pass, and say whether the view should look again.

    Behind the front the view should not: the front drops its answer, parks the request and calls
    the view anew when there is something to see. Anywhere else this simply sleeps.
    """
    state = state_of(request)
    software = request.META.get("SERVER_SOFTWARE", request.META.get("uwsgi.version"))
    if software and not str(software).startswith("WSGIServer"):  # `runserver` has threads to spare
        timeout = min(timeout, BORROWED_SECONDS)
    seconds_left = timeout - state.age
    if seconds_left <= 0 or state.out_of_time:
        return False
    if state.release is None:
        waits = _open_waits.setdefault(caller, threading.Semaphore(MAX_WAITS))
        if not waits.acquire(blocking=False):
            detail = f"A player may hold {MAX_WAITS} waits at once. Close one, or let it end."
            raise Problem("rate_limited", detail, headers={"Retry-After": "1"})
        state.release = waits.release
        metrics.count_waits(+1)
    if state.has_front:
        state.wait = wait._replace(seconds=min(wait.seconds, seconds_left))
        return False
    time.sleep(POLL_SECONDS)
    return True
