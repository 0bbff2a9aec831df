"""The processor time of a remote move that both players follow, beside the last release's inbox."""

import asyncio
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice
from statistics import median

import psutil
import psycopg

from benchmarks import servers
from benchmarks.followers import CHANGES, INBOX, Follower, Poll, deliver
from benchmarks.report import table
from benchmarks.servers import Environment, Server

PAIRS = 6
TURNS = 7
MOVES_A_TURN = 16  # This is for each pair. With the turns, it fits in 20 games.
OPENING = (0, 4)  # These start the clock.
LATER_MOVES = (8, 1, 7, 6, 2, 5)  # These do not end the round.


class Pair:
    """Two players who share all of their games, and move in one after another."""

    def __init__(self, server: Server, poll: Poll, games: int) -> None:
        self.players = [server.guest(), server.guest()]
        self.followers = [Follower(server, auth, poll) for auth in self.players]
        self.paths = [self.start_game(server) for _ in range(games)]
        self.moves = self.all_moves()

    def start_game(self, server: Server) -> str:
        game = server.call("POST", "/games", self.players[0], mode="remote")
        server.call("POST", "/games/join", self.players[1], invite=game["remote"]["invite"])
        path = f"/games/{game['id']}/moves"
        for auth, square in zip(self.players, OPENING, strict=True):
            server.call("POST", path, auth, square=square)
        return path

    def all_moves(self) -> Iterator[tuple[str, str, int]]:
        for path in self.paths:
            for number, square in enumerate(LATER_MOVES):
                yield path, self.players[number % 2], square

    async def play(self) -> None:
        for path, auth, square in islice(self.moves, MOVES_A_TURN):
            await deliver(path, auth, square, self.followers)
            await asyncio.sleep(0.1)  # Both waits are parked again before the next move.


class Contender:
    def __init__(self, server: Server, env: Environment, poll: Poll, games: int) -> None:
        self.server = server
        self.database_url = env["DATABASE_URL"]
        self.pairs = [Pair(server, poll, games) for _ in range(PAIRS)]

    async def milliseconds_a_move(self) -> float:
        followers = [follower for pair in self.pairs for follower in pair.followers]
        for follower in followers:
            follower.catch_up()
        async with asyncio.TaskGroup() as group:
            waits = [group.create_task(follower.follow()) for follower in followers]
            await asyncio.sleep(0.5)
            before = self.processor_seconds()
            await asyncio.gather(*(pair.play() for pair in self.pairs))
            after = self.processor_seconds()
            for wait in waits:
                wait.cancel()
        spent = sum(seconds - before.get(pid, 0) for pid, seconds in after.items())
        return 1000 * spent / (PAIRS * MOVES_A_TURN)

    def processor_seconds(self) -> dict[int, float]:
        """By the id of each of the server's processes, and of each that PostgreSQL runs for it."""
        processes = self.server.processes
        if self.database_url:
            others = "datname = current_database() AND pid <> pg_backend_pid()"
            clients = f"{others} AND backend_type = 'client backend'"
            with psycopg.connect(self.database_url) as database:
                rows = database.execute(f"SELECT pid FROM pg_stat_activity WHERE {clients}")
                processes += [psutil.Process(pid) for (pid,) in rows]
        return {one.pid: one.cpu_times().user + one.cpu_times().system for one in processes}


async def column(database: str | None) -> dict[str, str]:
    with ExitStack() as stack:
        env = stack.enter_context(servers.installation(database))
        server = stack.enter_context(servers.noughts(env))
        old_env = stack.enter_context(servers.installation(database))
        old_env |= stack.enter_context(servers.last_release())
        old_server = stack.enter_context(servers.noughts(old_env))
        contenders = {
            "The last release's inbox, 21 games": Contender(old_server, old_env, INBOX, 21),
            "The inbox, 21 games": Contender(server, env, INBOX, 21),
            "`/changes`, 21 games": Contender(server, env, CHANGES, 21),
            "`/changes`, 20 games": Contender(server, env, CHANGES, 20),
            "`/changes`, 200 games": Contender(server, env, CHANGES, 200),
        }
        # In turns, so that a noisy minute falls on everyone.
        costs: dict[str, list[float]] = {name: [] for name in contenders}
        for _ in range(TURNS):
            for name, contender in contenders.items():
                costs[name].append(await contender.milliseconds_a_move())

    last_release, _, with_21, with_20, with_200 = costs.values()
    return {name: f"{median(turns):.1f} ms" for name, turns in costs.items()} | {
        "`/changes` against the last release's inbox": ratio(with_21, last_release),
        "200 games against 20": ratio(with_200, with_20),
    }


def ratio(costs: list[float], others: list[float]) -> str:
    return f"{median(cost / other for cost, other in zip(costs, others, strict=True)):.2f}x"


def measure(cluster: str, runs: int, seconds: int) -> None:
    columns = [asyncio.run(column(database)) for database in (None, cluster)]
    rows = [[name, *(figures[name] for figures in columns)] for name in columns[0]]
    table("Processor time of a move that both players follow", ["", "SQLite", "PostgreSQL"], rows)
