"""A crowd asking for a match at once, and leaderboards with many players."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median
from threading import Barrier
from typing import Any

from benchmarks import servers
from benchmarks.fill import fill, insert, upgrade
from benchmarks.growth import AUTH, timed
from benchmarks.report import by_database
from benchmarks.servers import Environment, Server

CROWD, RANKED = 200, 100_000


def rush(server: Server) -> dict[str, str]:
    guests, start = [server.guest() for _ in range(CROWD)], Barrier(CROWD)

    def ask(auth: str) -> tuple[float, Any, float]:
        start.wait()
        return time.monotonic(), server.call("POST", "/games/match", auth), time.monotonic()

    with ThreadPoolExecutor(CROWD) as pool:
        asked, games, answered = zip(*pool.map(ask, guests), strict=True)
    paths = (f"/games/{game['id']}" for game in games)
    seated = [server.call("GET", *seat)["turn"] for seat in zip(paths, guests, strict=True)]
    return {
        f"{CROWD} ask at once: all answered in": f"{max(answered) - min(asked):.1f} s",
        "Players seated": str(seated.count("X")),
        "Games": str(len({game["id"] for game in games})),
    }


def column(env: Environment, runs: int) -> dict[str, str]:
    chance, ids = random.Random(0), fill(env, RANKED, rounds=5)
    upgrade(env)
    row = {"variant": "classic", "played": 9, "ranked": True, "opponents": "[]"}
    # The player who is measured comes last, which is the most to count.
    ratings = [0, *(round(chance.gauss(1500, 150)) for _ in ids[1:])]
    rows = (row | {"player_id": id, "rating": n} for id, n in zip(ids, ratings, strict=True))
    insert(env, "rating", rows)
    with servers.noughts(env) as server:
        figures, deep = rush(server), "/leaderboards/classic?cursor="
        cursor = ""
        for _ in range(RANKED // 100 - 1):
            cursor = server.call("GET", f"{deep}{cursor}&limit=100", AUTH)["next_cursor"]
        paths = {"First page": deep, "A page at the bottom": deep + cursor, "Own rank": "/ratings"}
        for name, path in paths.items():
            times = [timed(partial(server.call, "GET", path, AUTH)) for _ in range(5 * runs)]
            figures[f"{name}, of {RANKED:,}"] = f"{median(times):.0f} ms"
    return figures


def measure(cluster: str, runs: int, seconds: int) -> None:
    by_database("Quick match and leaderboards", cluster, lambda env: column(env, runs))
