"""A server with 10,000 running clocks is killed, and comes back after they have all run out."""

import json
import sqlite3
import time
from contextlib import closing
from itertools import pairwise
from typing import Any

import psycopg

from benchmarks import servers
from benchmarks.report import by_database
from benchmarks.servers import Environment

CLOCKS = 10_000
DOWN_SECONDS = 35
GIVE_UP_SECONDS = 300


def count_games(env: Environment, condition: str) -> int:
    database: Any
    if env["DATABASE_URL"]:
        database = psycopg.connect(env["DATABASE_URL"])
    else:
        database = sqlite3.connect(f"{env['NOUGHTS_DATA_DIR']}/noughts.sqlite3")
    with closing(database):
        (count,) = database.execute(f"SELECT count(*) FROM games_game WHERE {condition}").fetchone()
    return int(count)


def come_back(env: Environment) -> dict[str, str]:
    with servers.noughts(env) as server:
        script = f"from benchmarks import hog; hog.store_clocks({CLOCKS})"
        sample = json.loads(servers.manage(env, "shell", "--no-imports", "-c", script))
        time.sleep(2)
        for process in server.processes:
            process.kill()
    time.sleep(DOWN_SECONDS)

    started = time.monotonic()
    with servers.noughts(env) as server:
        answered_at = [started + server.seconds_to_start]
        for game_id, token in sample.items():
            server.call("POST", f"/games/{game_id}/moves", f"Bearer {token}", square=8, version=0)
            answered_at.append(time.monotonic())
        while count_games(env, "version = 0"):
            if time.monotonic() - started > GIVE_UP_SECONDS:
                raise RuntimeError("Some clocks were never extended.")
            time.sleep(0.5)
        all_extended_at = time.monotonic()

    slowest = max(later - earlier for earlier, later in pairwise(answered_at))
    # A round that was extended and then timed out is at version 2.
    lost = count_games(env, "version = 1 AND ending IS NOT NULL")
    return {
        "From starting the process to the first move's answer": f"{answered_at[1] - started:.1f} s",
        f"The slowest of {len(sample)} moves just after that": f"{1000 * slowest:.0f} ms",
        "Until the job has extended every clock": f"{all_extended_at - started:.0f} s",
        "Rounds lost to the outage": str(lost),
    }


def measure(cluster: str, runs: int, seconds: int) -> None:
    by_database(f"An outage with {CLOCKS:,} running clocks", cluster, come_back)
