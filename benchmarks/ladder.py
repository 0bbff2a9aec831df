"""The casual player against `easy` and `medium`, and `hard` against the last release's."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from random import Random
from statistics import mean

from benchmarks import casual, servers
from benchmarks.report import table
from games.engine.variants import VARIANTS
from games.engine.variants.base import Position

BIGGER_GAMES = ["five_by_five", "gomoku", "ultimate"]
# The levels were tuned on the seeds below 1,000.
LADDER_SEEDS = range(5000, 5200)
HARD_GAMES = 100

# This runs on the last release's code. It answers each line with a move and its processor time.
RELEASED_HARD = """
import json, sys, time
from games.engine.variants import VARIANTS
for line in sys.stdin:
    name, moves, seed = json.loads(line)
    position = VARIANTS[name].replay(moves)[-1]
    began = time.process_time()
    square = VARIANTS[name].difficulties["hard"].pick(position, seed=seed, round_number=1)
    print(json.dumps([square, time.process_time() - began]), flush=True)
"""

# A player is given the position, the moves so far and the game's seed.
Player = Callable[[Position, list[int], int], int]


def play(name: str, x: Player, o: Player, seed: int) -> list[int]:
    position = VARIANTS[name].start
    moves: list[int] = []
    while not position.finished:
        player = x if position.mover == "X" else o
        moves.append(player(position, moves, seed))
        position = position.play(moves[-1])
    return moves


def points(name: str, player: Player, rival: Player, seeds: Iterable[int]) -> list[float]:
    """The player's result in each game, as X and O in turn."""
    results = []
    for number, seed in enumerate(seeds):
        mark = "XO"[number % 2]
        moves = play(name, player, rival, seed) if mark == "X" else play(name, rival, player, seed)
        winner = VARIANTS[name].position_after(moves).winner
        results.append(0.5 if winner is None else float(winner == mark))
    return results


def summary(results: list[float]) -> list[str]:
    return [", ".join(str(results.count(one)) for one in (1, 0.5, 0)), f"{mean(results):.0%}"]


def casual_player(position: Position, moves: list[int], seed: int) -> int:
    return casual.pick(position, Random(f"{seed}:{len(moves)}"))


def computer(name: str, difficulty: str) -> Player:
    level = VARIANTS[name].difficulties[difficulty]
    return lambda position, moves, seed: level.pick(position, seed=seed, round_number=1)


def against_release(name: str, release: "subprocess.Popen[str]") -> list[str]:
    assert release.stdin is not None
    assert release.stdout is not None
    requests, answers = release.stdin, release.stdout
    our_seconds: list[float] = []
    their_seconds: list[float] = []

    def ours(position: Position, moves: list[int], seed: int) -> int:
        fresh = VARIANTS[name].position_after(moves)  # As in a request, nothing is counted yet.
        began = time.process_time()
        square = computer(name, "hard")(fresh, moves, seed)
        our_seconds.append(time.process_time() - began)
        return square

    def theirs(position: Position, moves: list[int], seed: int) -> int:
        print(json.dumps([name, moves, seed]), file=requests, flush=True)
        square, seconds = json.loads(answers.readline())
        their_seconds.append(seconds)
        return int(square)

    # Each seed is played with both marks, so that equal players score exactly a half.
    seeds = [LADDER_SEEDS[number // 2] for number in range(HARD_GAMES)]
    results = points(name, ours, theirs, seeds)
    times = [f"{1000 * mean(our_seconds):.0f} ms", f"{1000 * max(our_seconds):.0f} ms"]
    return [
        f"`{name}`",
        *summary(results),
        *times,
        f"{mean(our_seconds) / mean(their_seconds):.2f}",
    ]


def measure(cluster: str, runs: int, seconds: int) -> None:
    rows = []
    for name in BIGGER_GAMES:
        for level in ("easy", "medium"):
            results = points(name, casual_player, computer(name, level), LADDER_SEEDS)
            rows.append([f"`{name}`", f"`{level}`", *summary(results)])
    table("The casual player", ["Variant", "Against", "Won, drawn, lost", "Score"], rows)

    with servers.last_release() as env:
        command = [sys.executable, "-c", RELEASED_HARD]
        pipe = subprocess.PIPE
        with subprocess.Popen(
            command, cwd=env["PYTHONPATH"], stdin=pipe, stdout=pipe, text=True
        ) as release:
            rows = [against_release(name, release) for name in BIGGER_GAMES]
    columns = ["Variant", "Won, drawn, lost", "Score", "Mean reply", "Slowest", "Of its time"]
    table("`hard` against the last release's", columns, rows)
