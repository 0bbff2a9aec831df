"""What the worst player, or the worst address, costs a bystander. The limits are the defaults."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from statistics import median, quantiles
from typing import Any, NamedTuple

from benchmarks import servers
from benchmarks.clocks import Clocks
from benchmarks.report import table
from benchmarks.servers import Environment, Server

HOG_ADDRESS = "127.0.0.2"
PROBES_A_SECOND = 8  # This is for each kind of quick probe.
UNKNOWN_FIELDS = "&".join(f"{number:x}=" for number in range(9000))


class Reply(NamedTuple):
    status: int
    body: bytes
    milliseconds: float


async def send(port: int, line: str, auth: str = "", body: str = "", *, address: str) -> Reply:
    began = time.monotonic()
    reader, writer = await asyncio.open_connection("127.0.0.1", port, local_addr=(address, 0))
    try:
        headers = ["Host: localhost", "Connection: close", f"Content-Length: {len(body)}"]
        headers += [f"Authorization: {auth}"] if auth else []
        writer.write("\r\n".join([f"{line} HTTP/1.1", *headers, "", body]).encode())
        head, _, content = (await reader.read()).partition(b"\r\n\r\n")
    finally:
        writer.close()
    return Reply(int(head.split()[1]), content, 1000 * (time.monotonic() - began))


async def on_schedule(
    every: float, seconds: float, request: Callable[[int], Awaitable[Reply]]
) -> list[Reply]:
    """No request waits for the one before, or a long stall would count as one sample."""

    async def one(number: int) -> Reply:
        await asyncio.sleep(number * every)
        return await request(number)

    return await asyncio.gather(*map(one, range(int(seconds / every))))


@dataclass
class Hog:
    port: int
    seconds: int
    tokens: list[str]
    games: list[str]

    async def send(self, line: str, number: int, body: str = "") -> Reply:
        """Uses each token in turn. With none, it sends a different junk token each time."""
        token = self.tokens[number % len(self.tokens)] if self.tokens else f"nt_junk{number}"
        method, path = line.split()
        line = f"{method} /api/v1{path}"
        return await send(self.port, line, f"Bearer {token}", body, address=HOG_ADDRESS)

    async def keep_asking(self, line: str, every: float) -> list[Reply]:
        return await on_schedule(every, self.seconds, lambda number: self.send(line, number))

    async def burst(self, count: int, line: Callable[[int], str]) -> list[Reply]:
        return await asyncio.gather(*(self.send(line(number), number) for number in range(count)))


async def idle_waits(hog: Hog) -> list[Reply]:
    version = json.loads((await hog.send("GET /inbox", 0)).body)["version"]
    return await hog.keep_asking(f"GET /inbox?after={version}&timeout=2", every=0.1)


async def hints_for_each_guest(hog: Hog) -> list[Reply]:
    def hint(number: int) -> Awaitable[Reply]:
        return hog.send(f"GET /games/{hog.games[number % len(hog.games)]}/hint", number)

    return await on_schedule(0.0125, hog.seconds, hint)


def undo_line(hog: Hog, number: int) -> str:
    return f"POST /games/{hog.games[number % len(hog.games)]}/undo"


Load = Callable[[Hog], Awaitable[list[Reply]]]

# For each load, the games that `benchmarks.hog` stores first, and the requests.
LOADS: dict[str, tuple[str | None, Load]] = {
    "Nothing": (None, lambda hog: hog.burst(0, str)),
    "The inbox, with 100 gomoku games of 200 moves": (
        "remote",
        lambda hog: hog.keep_asking("GET /inbox", every=0.1),
    ),
    "A list of 100 such games against the computer": (
        "computer",
        lambda hog: hog.keep_asking("GET /games?limit=100", every=0.1),
    ),
    "Waits on that inbox in which nothing happens": ("remote", idle_waits),
    "Hints in ultimate": (
        "ultimate",
        lambda hog: hog.keep_asking(f"GET /games/{hog.games[0]}/hint", every=0.025),
    ),
    "Hints in ultimate, for 20 guests at one address": ("guests", hints_for_each_guest),
    "The score, with 3,000 overdue games": (
        "overdue",
        lambda hog: hog.keep_asking("GET /scores", every=0.3),
    ),
    "Junk tokens and 9,000 unknown fields": (
        None,
        lambda hog: hog.keep_asking(f"POST /players?{UNKNOWN_FIELDS}", every=0.02),
    ),
    "3,000 POSTs at once with junk tokens": (
        None,
        lambda hog: hog.burst(3000, lambda _: "POST /games"),
    ),
    "500 undos at once in long gomoku games": (
        "computer",
        lambda hog: hog.burst(500, lambda number: undo_line(hog, number)),
    ),
}


class Bystanders:
    """A player for each kind of probe, so that none queues behind another kind."""

    def __init__(self, server: Server, seconds: int) -> None:
        self.port = server.port
        self.seconds = seconds
        self.reader, self.mover, self.thinker = (server.guest() for _ in range(3))
        self.games = [
            server.call("POST", "/games", self.mover)["id"]
            for _ in range(PROBES_A_SECOND * seconds)
        ]
        self.own_game = server.call("POST", "/games", self.reader)["id"]

    async def send(self, line: str, auth: str = "", body: str = "") -> Reply:
        return await send(self.port, line, auth, body, address="127.0.0.1")

    async def read(self, number: int) -> Reply:
        return await self.send(f"GET /api/v1/games/{self.own_game}", self.reader)

    async def move(self, number: int) -> Reply:
        line = f"POST /api/v1/games/{self.games[number]}/moves"
        return await self.send(line, self.mover, '{"square": 0}')

    async def ready(self, number: int) -> Reply:
        return await self.send("GET /readyz")

    async def hard(self, number: int) -> Reply:
        body = '{"variant": "ultimate", "mark": "O", "seed": 1}'
        return await self.send("POST /api/v1/games", self.thinker, body)

    async def probe(self) -> list[list[Reply]]:
        quick = [self.read, self.move, self.ready]
        schedules = [on_schedule(1 / PROBES_A_SECOND, self.seconds, one) for one in quick]
        return await asyncio.gather(*schedules, on_schedule(0.7, self.seconds, self.hard))


def stored_games(env: Environment, kind: str | None) -> dict[str, Any]:
    if kind is None:
        return {"tokens": [], "games": []}
    script = f"from benchmarks import hog; hog.store({kind!r})"
    return dict(json.loads(servers.manage(env, "shell", "--no-imports", "-c", script)))


def be_the_hog(name: str, hog: Hog) -> list[int]:
    """Runs in a process of its own, so that sending a flood delays no probe. Returns statuses."""
    _, load = LOADS[name]

    async def statuses() -> list[int]:
        return [reply.status for reply in await load(hog)]

    return asyncio.run(statuses())


def row(env: Environment, name: str, seconds: int) -> list[str]:
    kind, _ = LOADS[name]
    with servers.noughts(env | servers.DEFAULT_LIMITS) as server, ProcessPoolExecutor(1) as apart:
        bystanders = Bystanders(server, seconds)
        hog = Hog(server.port, seconds, **stored_games(env, kind))
        if kind == "overdue":
            time.sleep(3)
        clocks = Clocks(server)
        hogging = apart.submit(be_the_hog, name, hog)
        *quick, hard = asyncio.run(bystanders.probe())
        statuses = Counter(hogging.result())
        verdict = clocks.verdict()
    p95s = [quantiles([reply.milliseconds for reply in one], n=20)[18] for one in quick]
    refused = sum(reply.status >= 400 for one in [*quick, hard] for reply in one)
    return [
        ", ".join(f"{p95:.0f}" for p95 in p95s) + " ms",
        f"{median(reply.milliseconds for reply in hard):.0f} ms",
        str(refused),
        verdict,
        ", ".join(f"{count} of {status}" for status, count in sorted(statuses.items())),
    ]


def measure(cluster: str, runs: int, seconds: int) -> None:
    columns = [
        "The hog",
        "Read, move, `/readyz`: p95",
        "`hard`, median",
        "Refused",
        "Clocks",
        "The hog got",
    ]
    for title, database in [("SQLite", None), ("PostgreSQL", cluster)]:
        rows = []
        for name in LOADS:
            with servers.installation(database) as env:
                rows.append([name, *row(env, name, seconds)])
        table(f"A bystander on {title}", columns, rows)
