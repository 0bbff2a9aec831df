"""The few threads that Django runs on, each with its lasting database connection."""

import asyncio
from concurrent.futures import Future, ThreadPoolExecutor

from django.db import connection

from noughts_api.http.problems import unavailable
from noughts_api.server.batches import Batcher, Deferring
from noughts_api.server.calls import Answer, Call

# Longer than a call may queue (4 s) and then wait for one lock (5 s).
MAX_SECONDS = 10
NO_ANSWER = "The database is taking too long, and may yet carry out this request"


class Lanes:
    """Separate queues, so that a blocked write or a slow admin page holds up no other kind."""

    def __init__(
        self, deferring: Deferring, *, database_free: tuple[str, ...], batched: tuple[str, ...]
    ) -> None:
        self.database_free, self.batched = database_free, batched  # how such paths start, and end
        self.quick = ThreadPoolExecutor(1, "quick")  # never touches the database
        self.admin = ThreadPoolExecutor(1, "admin")
        self.reads = ThreadPoolExecutor(1, "reads")
        # SQLite lets only one write at a time.
        self.writes = Batcher(deferring, threads=1 if connection.vendor == "sqlite" else 2)

    async def run(self, call: Call) -> Answer:
        path = call.environ["PATH_INFO"]
        if path.startswith("/admin"):
            return await asyncio.wrap_future(self.admin.submit(call.run))
        if path.startswith(("/api/", "/readyz")) and not path.startswith(self.database_free):
            try:
                async with asyncio.timeout(MAX_SECONDS):
                    return await asyncio.wrap_future(self._submit(call, path))
            except TimeoutError:
                call.visit.failure, call.visit.out_of_time = unavailable(NO_ANSWER), True
        return await asyncio.wrap_future(self.quick.submit(call.run))

    def _submit(self, call: Call, path: str) -> Future[Answer]:
        if call.environ["REQUEST_METHOD"] in ("GET", "HEAD", "OPTIONS"):
            return self.reads.submit(call.run)
        return self.writes.submit(call, batched=path.removesuffix("/").endswith(self.batched))
