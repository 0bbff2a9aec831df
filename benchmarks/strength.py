"""Matches between the opponents, and against OpenSpiel's Monte Carlo tree search."""

import time
from statistics import mean

import pyspiel

from benchmarks.referee import Referee
from benchmarks.report import table
from games.engine.variants import VARIANTS

# The variant, the player, its rival (a difficulty, or a count of simulations) and the games.
MATCHES: list[tuple[str, str, str | int, int]] = [
    ("ultimate", "hard", 1000, 20),
    ("ultimate", "hard", 10_000, 20),
    ("five_by_five", "hard", 10_000, 20),
    ("gomoku", "hard", 2000, 2),
    *((variant, "hard", "medium", 20) for variant in ("gomoku", "ultimate")),
    *((variant, "medium", "easy", 200) for variant in ("gomoku", "ultimate")),
    *((variant, "easy", "beginner", 1000) for variant in ("gomoku", "ultimate")),
]


def match(name: str, player: str, rival: str | int, games: int) -> list[str]:
    variant, results, replies = VARIANTS[name], [], []
    for seed in range(games):
        position, mark, referee = variant.start, "XO"[seed % 2], Referee(name)
        if isinstance(rival, int):
            rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
            bot = pyspiel.MCTSBot(referee.game, rollouts, 1.4, rival, 1000, True, seed, False)
        while not position.finished:
            mover, began = player if position.mover == mark else rival, time.perf_counter()
            if isinstance(mover, int):
                square = referee.ask(bot)
            else:
                square = variant.difficulties[mover].pick(position, seed=seed, round_number=1)
            if position.mover == mark:
                replies.append(1000 * (time.perf_counter() - began))
            position = position.play(square)
            if isinstance(rival, int):
                referee.play(square)
        results.append({mark: 1, None: 0.5}.get(position.winner, 0))
    record = ", ".join(str(results.count(points)) for points in (1, 0.5, 0))
    against = f"MCTS, {rival:,} simulations" if isinstance(rival, int) else f"`{rival}`"
    times = f"{mean(replies):.0f} ms", f"{max(replies):.0f} ms"
    return [f"`{name}`", f"`{player}`", against, record, f"{mean(results):.0%}", *times]


def measure(cluster: str, runs: int, seconds: int) -> None:
    columns = ["Variant", "Player", "Against", "Won, drawn, lost", "Score", "Mean reply", "Slowest"]
    table("Strength", columns, [match(*arguments) for arguments in MATCHES])
