"""The time of a review, beside the last release's. The two take turns on each game."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import mean

from benchmarks import matching, proofs, servers
from benchmarks.report import table
from benchmarks.servers import Environment, Server

GAMES = 60

# This answers each line with the processor time of one review, by whichever code it has imported.
REVIEWER = """
import json, sys, time
from games.engine.variants import VARIANTS
for line in sys.stdin:
    name, moves = json.loads(line)
    began = time.process_time()
    VARIANTS[name].review(moves)
    print(time.process_time() - began, flush=True)
"""

# A timer is made ready for one game. Each call then reviews that game, and returns the seconds.
Timer = Callable[[str, list[int]], Callable[[], float]]


@contextmanager
def in_the_engine(folder: str) -> Iterator[Timer]:
    command = [sys.executable, "-c", REVIEWER]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True) as reviewer:

        def review(name: str, moves: list[int]) -> float:
            assert reviewer.stdout is not None
            print(json.dumps([name, moves]), file=reviewer.stdin, flush=True)
            return float(reviewer.stdout.readline())

        yield lambda name, moves: lambda: review(name, moves)


@contextmanager
def by_request(code: Environment) -> Iterator[Timer]:
    with servers.installation(None) as env, servers.noughts(env | code) as server:
        yield lambda name, moves: finished_round(server, name, moves)


def finished_round(server: Server, name: str, moves: list[int]) -> Callable[[], float]:
    auth = server.guest()
    game = server.call("POST", "/games", auth, variant=name, mode="local")
    for square in moves:
        server.call("POST", f"/games/{game['id']}/moves", auth, square=square)

    def get_round() -> float:
        began = time.perf_counter()
        server.call("GET", f"/games/{game['id']}/rounds/1", auth)
        return time.perf_counter() - began

    return get_round


def compare(name: str, games: list[list[int]], ours: Timer, theirs: Timer, runs: int) -> list[str]:
    our_seconds = []
    their_seconds = []
    for moves in games:
        our_median, their_median = matching.compare(ours(name, moves), theirs(name, moves), runs)
        our_seconds.append(our_median)
        their_seconds.append(their_median)
    return [
        f"`{name}`",
        f"{1000 * mean(our_seconds):.1f} ms",
        f"{1000 * max(our_seconds):.0f} ms",
        f"{mean(our_seconds) / mean(their_seconds):.2f}",
    ]


def measure(cluster: str, runs: int, seconds: int) -> None:
    games = {name: proofs.seeded_games(name, seeds[:GAMES]) for name, seeds in proofs.SEEDS.items()}
    columns = ["Variant", "Mean", "Slowest", "Of the last release's time"]
    with servers.last_release() as release:
        with by_request({}) as ours, by_request(release) as theirs:
            rows = [compare(name, games[name], ours, theirs, runs) for name in games]
        table("getRound", columns, rows)
        with (
            in_the_engine(str(servers.ROOT)) as ours,
            in_the_engine(release["PYTHONPATH"]) as theirs,
        ):
            rows = [compare(name, games[name], ours, theirs, runs) for name in games]
        table("The engine's part of that", columns, rows)
