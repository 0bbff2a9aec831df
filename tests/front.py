"""The production server's front, on an event loop in this process, so that tests can add views."""

import asyncio
import gc
from contextlib import contextmanager, nullcontext
from threading import Thread

import httpx
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections

from games.api.auth import player_ids_for
from noughts_api.server.front import Front
from tests.client import eventually


class InProcessFront:
    def __init__(self, loop):
        self.loop = loop
        # Made anew, so that it has the test's middleware.
        self.front = Front(get_wsgi_application(), nullcontext, player_ids_for)

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop)

    def send(self, method, path, *, address="127.0.0.1", **options):
        """Returns a future of the response."""

        async def request():
            transport = httpx.ASGITransport(self.front, client=(address, 1))
            async with httpx.AsyncClient(transport=transport, trust_env=False) as client:
                return await client.request(method, f"http://testserver{path}", **options)

        return self.run(request())

    def ask(self, *request, **options):
        return self.send(*request, **options).result(30)

    def wait_until_queued(self, count):
        """Returns once this many requests are waiting behind another of the same share."""

        async def queued():
            return sum(len(lock._waiters or ()) for lock in self.front.admission.locks.values())

        eventually(lambda: self.run(queued()).result() >= count)


@contextmanager
def in_process_front():
    # The `connect` fixture's clients disconnect these, and a real server needs them.
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)
    loop = asyncio.new_event_loop()
    thread = Thread(target=loop.run_forever, daemon=True)
    thread.start()
    server = InProcessFront(loop)
    try:
        yield server
    finally:
        server.front.admission.executor.shutdown()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        gc.collect()  # This closes the connections of the threads that have ended.
