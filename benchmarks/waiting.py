"""What 1,000 waiting clients cost, and how soon a move reaches one of them."""

import asyncio
import json
import random
from statistics import quantiles
from typing import NamedTuple

import psycopg

from benchmarks import servers
from benchmarks.fill import update_statistics
from benchmarks.followers import CHANGES, INBOX, LONGEST_DELAY_SECONDS, Follower, deliver, wait_on
from benchmarks.report import by_database
from benchmarks.servers import Environment, Server

WAITERS = 1000
GAMES_EACH = 20
MOVES = 500
OPENING_SECONDS = 10
MOVING_SECONDS = 10


class Pair(NamedTuple):
    """Only one of the two waits, so that no move wakes a second wait."""

    mover: str
    waiter: str
    game_ids: list[str]


def seat_players(env: Environment) -> list[Pair]:
    script = f"from benchmarks.hog import store_pairs; store_pairs({WAITERS}, {GAMES_EACH})"
    stored = json.loads(servers.manage(env, "shell", "--no-imports", "-c", script))
    update_statistics(env)
    return [Pair(f"Bearer {mover}", f"Bearer {waiter}", ids) for mover, waiter, ids in stored]


async def delay(pair: Pair, game_id: str, follower: Follower, *, after: float) -> float:
    """Milliseconds from sending a move until its waiter has it."""
    await asyncio.sleep(after)
    try:
        return 1000 * await deliver(f"/games/{game_id}/moves", pair.mover, 8, [follower])
    except (RuntimeError, TimeoutError):
        follower.refusals += 1
        return 1000 * LONGEST_DELAY_SECONDS


async def delays(pairs: list[Pair], followers: list[Follower], *, game: int) -> str:
    """The median and the p99, as some of the pairs move in their game of this index."""
    for follower in followers:
        follower.catch_up()
    async with asyncio.TaskGroup() as group:
        # Openings and first timeouts are spread out, so that waits are renewed steadily.
        waits = [
            group.create_task(
                one.follow(delay=OPENING_SECONDS * number / WAITERS, first_timeout=1 + number % 25)
            )
            for number, one in enumerate(followers)
        ]
        await asyncio.sleep(OPENING_SECONDS + 3)
        moments = random.Random(0)
        moves = [
            delay(pair, pair.game_ids[game], follower, after=moments.uniform(0, MOVING_SECONDS))
            for pair, follower in zip(pairs[:MOVES], followers[:MOVES], strict=True)
        ]
        percentiles = quantiles(await asyncio.gather(*moves), n=100)
        for wait in waits:
            wait.cancel()
    await asyncio.sleep(1)
    refusals = sum(follower.refusals for follower in followers)
    return f"{percentiles[49]:,.0f}, {percentiles[98]:,.0f} ms, {refusals} refused"


def database_connections(server: Server, env: Environment) -> int:
    if not env["DATABASE_URL"]:
        return sum(f.path.endswith("-wal") for p in server.processes for f in p.open_files())
    with psycopg.connect(env["DATABASE_URL"]) as database:
        others = "datname = current_database() AND pid <> pg_backend_pid()"
        return len(database.execute(f"SELECT 1 FROM pg_stat_activity WHERE {others}").fetchall())


async def column(env: Environment) -> dict[str, str]:
    with servers.noughts(env) as server:
        pairs = seat_players(env)
        on_changes = [Follower(server, pair.waiter, CHANGES) for pair in pairs]
        on_game = [Follower(server, pair.waiter, wait_on(pair.game_ids[1])) for pair in pairs]
        on_inbox = [Follower(server, pair.waiter, INBOX) for pair in pairs]
        return {
            "On `/changes`: p50, p99": await delays(pairs, on_changes, game=0),
            "On a game: p50, p99": await delays(pairs, on_game, game=1),
            "Threads": str(sum(process.num_threads() for process in server.processes)),
            "Database connections": str(database_connections(server, env)),
            "Memory": f"{server.megabytes():.0f} MB",
            "On the inbox with `others`: p50, p99": await delays(pairs, on_inbox, game=2),
        }


def measure(cluster: str, runs: int, seconds: int) -> None:
    title = f"Move to waiter, with {WAITERS:,} clients waiting"
    by_database(title, cluster, lambda env: asyncio.run(column(env)))
