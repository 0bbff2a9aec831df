"""How a synchronous view waits for a change without holding a thread."""

import threading
import time
from collections import Counter
from collections.abc import Hashable
from functools import partial

from django.http import HttpRequest

from noughts_api.http.problems import Problem
from noughts_api.http.visits import Wait, visit_of

POLL_SECONDS = 0.1
MAX_WAITS = 20  # for each player, in each process

_held: Counter[Hashable] = Counter()
_lock = threading.Lock()


def pause(request: HttpRequest, wait: Wait, *, holder: Hashable, timeout: int) -> bool:
    """Let time pass, and say whether the view should look again.

    Behind the front the view should not: the front drops its answer, parks the request and calls
    the view anew when there is something to see. Under `runserver` this simply sleeps.
    """
    visit = visit_of(request)
    seconds_left = timeout - visit.age
    if seconds_left <= 0 or visit.out_of_time:
        return False
    if visit.release is None:
        _hold(holder)
        visit.release = partial(_release, holder)
    if visit.has_front:
        visit.wait = wait._replace(seconds=min(wait.seconds, seconds_left))
        return False
    time.sleep(POLL_SECONDS)
    return True


def _hold(holder: Hashable) -> None:
    with _lock:
        if _held[holder] >= MAX_WAITS:
            detail = f"A player may hold {MAX_WAITS} waits at once. Close one, or let it end."
            raise Problem("rate_limited", detail, headers={"Retry-After": "1"})
        _held[holder] += 1


def _release(holder: Hashable) -> None:
    with _lock:
        _held[holder] -= 1
        if not _held[holder]:
            del _held[holder]
