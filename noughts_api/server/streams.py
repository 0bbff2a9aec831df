"""Carries a streamed answer from the request's thread to the event loop, a chunk at a time.

The chunks are made on the thread that ran the view, since they may use its database connection.
"""

import asyncio
from collections.abc import AsyncIterator, Iterable

MAX_UNREAD_SECONDS = 60  # After this long, a client that reads nothing loses its stream.


class Stream:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        # None marks the end.
        self.queue: asyncio.Queue[bytes | None] = asyncio.Queue(maxsize=1)
        self.complete = False
        self.closed = False

    def fill_from(self, chunks: Iterable[bytes]) -> None:
        """Runs on the request's thread, until the chunks end or the client leaves."""
        try:
            for chunk in chunks:
                self._put(chunk)
                if self.closed:
                    return
            self.complete = True
        finally:
            if not self.closed:
                self._put(None)

    def _put(self, chunk: bytes | None) -> None:
        put = asyncio.run_coroutine_threadsafe(self.queue.put(chunk), self.loop)
        try:
            put.result(MAX_UNREAD_SECONDS)
        except TimeoutError:
            put.cancel()
            self.closed = True

    async def chunks(self) -> AsyncIterator[bytes]:
        while not self.closed:
            chunk = await self.queue.get()
            if chunk is None:
                break
            yield chunk

    def close(self) -> None:
        self.closed = True
        if self.queue.full():
            self.queue.get_nowait()  # This frees the thread, if it is waiting to add a chunk.
