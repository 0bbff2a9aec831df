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
from benchmarks.throughput import play

WAITERS, MOVES = 1000, 500
GAME_WAIT = "/api/v1/games/{game_id}/wait?after={after}&timeout={timeout}"
INBOX_WAIT = "/api/v1/inbox?others=true&after={after}&timeout={timeout}"


@dataclass
class Table:
    game_id: str
    mover: str
    waiter: str
    path: str
    version: int | str
    changed: asyncio.Event = field(default_factory=asyncio.Event)


def seat_players(server: Server, games: int, path: str = GAME_WAIT) -> list[Table]:
    """Each game has two players of its own, so that no move wakes a second wait."""
    tables = []
    for _ in range(games):
        mover, waiter = server.guest(), server.guest()
        invite = server.call("POST", "/games", mover, mode="remote")["remote"]["invite"]
        game = server.call("POST", "/games/join", waiter, invite=invite)
        followed = server.call("GET", "/inbox?others=true", waiter) if path == INBOX_WAIT else game
        tables.append(Table(game["id"], mover, waiter, path, followed["version"]))
    return tables


async def keep_waiting(port: int, seat: Table, timeout: int) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    try:
        while True:
            path = seat.path.format(game_id=seat.game_id, after=seat.version, timeout=timeout)
            writer.write(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n".encode())
            writer.write(f"Authorization: {seat.waiter}\r\n\r\n".encode())
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            length = int(head.partition(b"content-length:")[2].split()[0])
            version = json.loads(await reader.readexactly(length))["version"]  # fails on an error
            if version != seat.version:
                seat.version = version
                seat.changed.set()
            timeout = 25
    finally:
        writer.close()


@asynccontextmanager
async def all_waiting(server: Server, tables: list[Table]) -> AsyncIterator[None]:
    async with asyncio.TaskGroup() as group:
        # First timeouts are spread out, so that waits are renewed steadily, as real ones are.
        waits = [
            group.create_task(keep_waiting(server.port, seat, timeout=1 + number % 25))
            for number, seat in enumerate(tables)
        ]
        await asyncio.sleep(3)
        yield
        for wait in waits:
            wait.cancel()
    await asyncio.sleep(1)


async def delay(server: Server, seat: Table, after: float) -> float:
    """Milliseconds from sending a move until its waiter has it."""
    await asyncio.sleep(after)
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


async def column(env: Environment, seconds: int, path: str) -> dict[str, str]:
    with servers.noughts(env) as server:
        tables = seat_players(server, WAITERS, path)
        async with all_waiting(server, tables):
            # This load also starts every thread, so that they are counted below.
            beside = await asyncio.to_thread(play, server, seconds)
        async with all_waiting(server, tables):
            moments = random.Random(0)
            moves = (delay(server, seat, moments.uniform(0, 10)) for seat in tables[:MOVES])
            percentiles = quantiles(await asyncio.gather(*moves), n=100)
            return {
                "Move to waiter, p50": f"{percentiles[49]:.0f} ms",
                "Move to waiter, p99": f"{percentiles[98]:.0f} ms",
                "Errors": f"{beside.errors:.0f}",
                "Threads": str(sum(process.num_threads() for process in server.processes)),
                "Database connections": str(database_connections(server, env)),
                "Memory": f"{server.megabytes():.0f} MB",
            }


def measure(cluster: str, runs: int, seconds: int) -> None:
    title = f"With {WAITERS:,} clients waiting"
    by_database(
        f"{title} on a game", cluster, lambda env: asyncio.run(column(env, seconds, GAME_WAIT))
    )
    by_database(
        f"{title} on the inbox", cluster, lambda env: asyncio.run(column(env, seconds, INBOX_WAIT))
    )
