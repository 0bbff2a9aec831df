"""Clients that keep a long poll open, as an app does, and the moves that they are told of."""

import asyncio
import json
import time
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from benchmarks.servers import Server

LONGEST_DELAY_SECONDS = 30


class Poll(NamedTuple):
    path: str
    position: str  # This is the answer's field that becomes the next `after`.


CHANGES = Poll("/changes?", "cursor")
INBOX = Poll("/inbox?others=true&", "version")


def wait_on(game_id: str) -> Poll:
    return Poll(f"/games/{game_id}/wait?", "version")


@dataclass
class Follower:
    server: Server
    auth: str
    poll: Poll
    after: Any = None
    refusals: int = 0
    has_news: asyncio.Event = field(default_factory=asyncio.Event)

    def catch_up(self) -> None:
        path = f"{self.poll.path}after=0&timeout=0"
        self.after = self.server.call("GET", path, self.auth)[self.poll.position]

    async def follow(self, *, delay: float = 0, first_timeout: int = 25) -> None:
        await asyncio.sleep(delay)
        timeout = first_timeout
        reader, writer = await asyncio.open_connection("127.0.0.1", self.server.port)
        try:
            while True:
                path = f"/api/v1{self.poll.path}after={self.after}&timeout={timeout}"
                headers = f"Host: localhost\r\nAuthorization: {self.auth}\r\n"
                writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n".encode())
                position = (await _read_answer(reader)).get(self.poll.position)
                if position is None:
                    self.refusals += 1
                elif position != self.after:
                    self.after = position
                    self.has_news.set()
                timeout = 25
        finally:
            writer.close()


async def _read_answer(reader: asyncio.StreamReader) -> Any:
    head = (await reader.readuntil(b"\r\n\r\n")).lower()
    length = int(head.partition(b"content-length:")[2].split()[0])
    return json.loads(await reader.readexactly(length))


async def deliver(move: str, auth: str, square: int, followers: list[Follower]) -> float:
    """Sends a move to that path, and returns the seconds until all of these followers have it."""
    for follower in followers:
        follower.has_news.clear()
    sent = time.monotonic()
    await asyncio.to_thread(followers[0].server.call, "POST", move, auth, square=square)
    async with asyncio.timeout(LONGEST_DELAY_SECONDS):
        for follower in followers:
            await follower.has_news.wait()
    return time.monotonic() - sent
