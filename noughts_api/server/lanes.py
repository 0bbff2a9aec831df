"""The few threads that Django runs on, each with its lasting database connection."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from noughts_api.server.batches import Batcher, Deferring
from noughts_api.server.calls import Answer, Call


class Lanes:
    """Separate queues, so that a blocked write or a slow admin page holds up no other kind."""

    def __init__(self, deferring: Deferring) -> None:
        self.pages = ThreadPoolExecutor(1, "pages")
        self.reads = ThreadPoolExecutor(1, "reads")
        self.writes = ThreadPoolExecutor(2, "writes")
        # PostgreSQL commits side by side already, and batches could deadlock on its row locks.
        self.batcher = Batcher(deferring) if connection.vendor == "sqlite" else None

    def run(self, call: Call) -> asyncio.Future[Answer]:
        if not call.environ["PATH_INFO"].startswith(("/api/", "/readyz")):
            answer = self.pages.submit(call.run)
        elif call.environ["REQUEST_METHOD"] in ("GET", "HEAD", "OPTIONS"):
            answer = self.reads.submit(call.run)
        else:
            answer = self.batcher.submit(call) if self.batcher else self.writes.submit(call.run)
        return asyncio.wrap_future(answer)
