"""A crowd asking for a match at once, and leaderboards with many players."""

import random
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median
from string import ascii_lowercase
from threading import Barrier
from typing import Any

from benchmarks import servers
from benchmarks.fill import fill, insert, upgrade
from benchmarks.growth import AUTH, Probe, timed
from benchmarks.report import by_database
from benchmarks.servers import Environment, Server, Unavailable
from games.words import WordList

CROWD, RANKED = 200, 100_000
RESENDS = 3


def rush(server: Server) -> dict[str, str]:
    guests, start = [server.guest() for _ in range(CROWD)], Barrier(CROWD)

    refused = set()

    def find_match(auth: str) -> Any:
        for _ in range(RESENDS):
            try:
                return server.call("POST", "/games/match", auth)
            except Unavailable:
                refused.add(auth)
                time.sleep(1)  # This is what its Retry-After asks for.
        return server.call("POST", "/games/match", auth)

    def ask(auth: str) -> tuple[float, Any, float]:
        start.wait()
        return time.monotonic(), find_match(auth), time.monotonic()

    with ThreadPoolExecutor(CROWD) as pool:
        asked, games, answered = zip(*pool.map(ask, guests), strict=True)
    paths = (f"/games/{game['id']}" for game in games)
    seated = [server.call("GET", *seat)["turn"] for seat in zip(paths, guests, strict=True)]
    return {
        f"{CROWD} ask at once: all answered in": f"{max(answered) - min(asked):.1f} s",
        "Players who had to ask again": str(len(refused)),
        "Players seated": str(seated.count("X")),
        "Games": str(len({game["id"] for game in games})),
    }


def compare(first: Probe, second: Probe, repeats: int) -> tuple[float, float]:
    """The median of each, taken in turns."""
    pairs = [(first(), second()) for _ in range(repeats)]
    return median(one for one, _ in pairs), median(other for _, other in pairs)


def blocks(server: Server, env: Environment, ids: list[str], runs: int) -> dict[str, str]:
    """How much longer a player with 1,000 blocks waits than a player with none."""
    blocker, plain, partner = server.guest(), server.guest(), server.guest()
    blocker_id = server.call("GET", "/players/me", blocker)["id"].replace("-", "")
    row = {"blocker_id": blocker_id, "name": "", "created_at": "2026-01-01 00:00:00"}
    insert(env, "block", (row | {"blocked_id": id} for id in ids[1:1001]))

    def match(auth: str) -> float:
        game = server.call("POST", "/games/match", partner)
        took = timed(partial(server.call, "POST", "/games/match", auth))
        server.call("POST", f"/games/{game['id']}/abort", partner)
        return took

    def read(path: str, auth: str) -> float:
        return timed(partial(server.call, "GET", path, auth))

    probes: dict[str, Callable[[str], float]] = {
        "a match": match,
        "a list of games": partial(read, "/games"),
        "a leaderboard": partial(read, "/leaderboards/classic"),
    }
    figures = {}
    for name, probe in probes.items():
        slow, quick = compare(partial(probe, blocker), partial(probe, plain), 10 * runs)
        figures[f"With 1,000 blocks, {name}"] = f"{slow / quick:.2f} times"
    return figures


def banned_words() -> dict[str, str]:
    """The filter alone, on a name of the greatest length, since a request's noise would hide it."""
    chance = random.Random(0)
    entries = ("".join(chance.choices(ascii_lowercase + "0 ", k=8)) for _ in range(10_000))
    check = partial(WordList(entries).matches, "Zoë the very long-winded player no. 1234")
    return {"10,000 banned words add": f"{median(timed(check) for _ in range(200)):.2f} ms"}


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
        return figures | blocks(server, env, ids, runs) | banned_words()


def measure(cluster: str, runs: int, seconds: int) -> None:
    by_database("Quick match and leaderboards", cluster, lambda env: column(env, runs))
