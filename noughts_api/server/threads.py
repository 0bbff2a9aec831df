"""The few threads that Django runs on, each with its lasting database connection."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from weakref import WeakValueDictionary

from django.conf import settings
from django.urls import Resolver404, resolve
from rest_framework.permissions import SAFE_METHODS

from noughts_api.http import health, paths
from noughts_api.http.problems import unavailable
from noughts_api.pools import Pool, this_thread
from noughts_api.server.calls import Answer, Call

THREADS = {Pool.READS: 2, Pool.WRITES: 3}  # the others have one
NO_ANSWER = "The database is taking too long, and may yet carry out this request"


class Threads:
    def __init__(self) -> None:
        self.executors = {
            pool: ThreadPoolExecutor(
                THREADS.get(pool, 1), pool.name, setattr, (this_thread, "pool", pool)
            )
            for pool in Pool
        }
        self.turns: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()

    async def run(self, call: Call) -> Answer:
        method, path = call.environ["REQUEST_METHOD"], call.environ["PATH_INFO"]
        if pool := call.state.pool or _pool_for(method, path):
            # Longer than a call may queue and then wait for one lock.
            deadline = None if pool is Pool.ADMIN else 2 * settings.LOCK_SECONDS
            # A caller gets one thread of a pool at a time, and so does a game that may be locked.
            game = re.search(r"[\w-]{36}", path.lower())
            keys = call.caller, game[0] if game and pool is Pool.WRITES else object()
            callers, games = (self.turns.setdefault((pool, key), asyncio.Lock()) for key in keys)
            with suppress(TimeoutError):
                async with asyncio.timeout(deadline), callers, games:
                    return await asyncio.wrap_future(self.executors[pool].submit(call.run))
            call.state.failure, call.state.out_of_time = unavailable(NO_ANSWER), True
        return call.run()  # the first middleware answers these, so they need no thread


@lru_cache(maxsize=256)  # a game's moves share a path, and this runs on the event loop
def _pool_for(method: str, path: str) -> Pool | None:
    """The pool that the view names as its `pool`, or else the one for the request's method."""
    path = paths.normalized(path)
    if check := health.check_at(path):
        return Pool.READS if check is health.readiness else None
    if paths.in_admin(path):
        return Pool.ADMIN
    try:
        match = resolve(path)
    except Resolver404:
        return Pool.NO_DATABASE  # a static file, or a 404
    by_method = Pool.READS if method in SAFE_METHODS else Pool.WRITES
    return getattr(getattr(match.func, "view_class", None), "pool", by_method)
