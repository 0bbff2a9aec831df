"""What 1,000 waiting clients cost, and how soon a move reaches one of them."""

import asyncio
import json
import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from statistics import quantiles

import psycopg

from benchmarks import servers
from benchmarks.report import by_database
from benchmarks.servers import Environment, Server

WAITERS, MOVES = 1000, 500
OPENING_SECONDS = 10
GAME_WAIT = "/api/v1/games/{game_id}/wait?after={after}&timeout={timeout}"
INBOX_WAIT = "/api/v1/inbox?others=true&after={after}&timeout={timeout}"


@dataclass
class Table:
    game_id: str
    mover: str
    waiter: str
    version: int | str
    errors: int = 0
    changed: asyncio.Event = field(default_factory=asyncio.Event)


def seat_players(server: Server, games: int) -> list[Table]:
    """Each game has two players of its own, so that no move wakes a second wait."""
    tables = []
    for _ in range(games):
        mover, waiter = server.guest(), server.guest()
        invite = server.call("POST", "/games", mover, mode="remote")["remote"]["invite"]
        game = server.call("POST", "/games/join", waiter, invite=invite)
        tables.append(Table(game["id"], mover, waiter, game["version"]))
    return tables


async def keep_waiting(port: int, seat: Table, template: str, number: int) -> None:
    # Openings and first timeouts are spread out, so that waits are renewed steadily.
    await asyncio.sleep(OPENING_SECONDS * number / WAITERS)
    timeout = 1 + number % 25
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    try:
        while True:
            path = template.format(game_id=seat.game_id, after=seat.version, timeout=timeout)
            writer.write(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n".encode())
            writer.write(f"Authorization: {seat.waiter}\r\n\r\n".encode())
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            length = int(head.partition(b"content-length:")[2].split()[0])
            version = json.loads(await reader.readexactly(length)).get("version")
            if version is None:
                seat.errors += 1
            elif version != seat.version:
                seat.version = version
                seat.changed.set()
            timeout = 25
    finally:
        writer.close()


@asynccontextmanager
async def all_waiting(server: Server, tables: list[Table], template: str) -> AsyncIterator[None]:
    async with asyncio.TaskGroup() as group:
        waits = [
            group.create_task(keep_waiting(server.port, seat, template, number))
            for number, seat in enumerate(tables)
        ]
        await asyncio.sleep(OPENING_SECONDS + 3)
        yield
        for wait in waits:
            wait.cancel()
    await asyncio.sleep(1)


async def delay(server: Server, seat: Table, after: float) -> float:
    """Milliseconds from sending a move until its waiter has it."""
    await asyncio.sleep(after)
    seat.changed.clear()
    sent = time.monotonic()
    await asyncio.to_thread(
        server.call, "POST", f"/games/{seat.game_id}/moves", seat.mover, square=4
    )
    await asyncio.wait_for(seat.changed.wait(), 30)
    return 1000 * (time.monotonic() - sent)


def database_connections(server: Server, env: Environment) -> int:
    if not env["DATABASE_URL"]:
        return sum(f.path.endswith("-wal") for p in server.processes for f in p.open_files())
    with psycopg.connect(env["DATABASE_URL"]) as database:
        others = "datname = current_database() AND pid <> pg_backend_pid()"
        return len(database.execute(f"SELECT 1 FROM pg_stat_activity WHERE {others}").fetchall())


async def delays(server: Server, tables: list[Table]) -> str:
    """The median and the p99, with a move in each of these games within ten seconds."""
    moments = random.Random(0)
    moves = (delay(server, seat, moments.uniform(0, 10)) for seat in tables)
    percentiles = quantiles(await asyncio.gather(*moves), n=100)
    return f"{percentiles[49]:.0f}, {percentiles[98]:.0f} ms"


async def column(env: Environment) -> dict[str, str]:
    with servers.noughts(env) as server:
        tables = seat_players(server, WAITERS)
        async with all_waiting(server, tables, GAME_WAIT):
            figures = {"On a game: p50, p99": await delays(server, tables[:MOVES])}
        for seat in tables:
            seat.version = server.call("GET", "/inbox?others=true", seat.waiter)["version"]
        async with all_waiting(server, tables, INBOX_WAIT):
            return figures | {
                "On the inbox with `others`: p50, p99": await delays(server, tables[-MOVES:]),
                "Errors": str(sum(seat.errors for seat in tables)),
                "Threads": str(sum(process.num_threads() for process in server.processes)),
                "Database connections": str(database_connections(server, env)),
                "Memory": f"{server.megabytes():.0f} MB",
            }


def measure(cluster: str, runs: int, seconds: int) -> None:
    title = f"Move to waiter, with {WAITERS:,} clients waiting"
    by_database(title, cluster, lambda env: asyncio.run(column(env)))
