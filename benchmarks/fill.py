"""Fills a database with history, far faster than playing it would."""

import random
import sqlite3
import time
from collections.abc import Iterable, Mapping
from contextlib import closing
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from itertools import chain
from uuid import UUID

import psycopg

from benchmarks.servers import Environment, manage

VETERAN = "nt_veteran"  # the token of a player who holds 1% of all games and rounds
ROUNDS_A_GAME = 5
WIN = {
    "mode": "computer",
    "difficulty": "medium",
    "squares": "0482637",
    "winner": "X",
    "ending": "line",
}

Row = Mapping[str, object]


def fill(env: Environment, players: int, rounds: int) -> list[str]:
    """In the first release's format, for `migrate` to upgrade. Gives the players' ids."""
    for target in ("admin", "auth", "axes", "sessions", "games 0001"):
        manage(env, "migrate", "--skip-checks", *target.split())
    chance, began = random.Random(0), datetime.now(UTC) - timedelta(seconds=rounds + 60)

    def at(second: int) -> str:
        return f"{began + timedelta(seconds=second):%Y-%m-%d %H:%M:%S}"

    def new_id() -> str:
        return UUID(int=chance.getrandbits(128)).hex

    ids = [new_id() for _ in range(players)]
    tokens = chain([VETERAN], ids[1:])
    games = [(new_id(), ids[n % players if n % 100 else 0]) for n in range(rounds // ROUNDS_A_GAME)]
    insert(
        env,
        "player",
        (
            {"id": id, "name": f"Guest {n}", "token_hash": sha256(token.encode()).hexdigest()}
            | {"created_at": at(n), "seen_at": at(rounds)}
            for n, (id, token) in enumerate(zip(ids, tokens, strict=True))
        ),
    )
    insert(
        env,
        "score",
        (
            {"player_id": id, "opponent": "medium", "wins": 10, "losses": 0, "draws": 0}
            | {"updated_at": at(rounds)}
            for id in ids
        ),
    )
    insert(
        env,
        "game",
        (
            {"id": id, "owner_id": owner, "owner_mark": "X", "seed": 0, "status": "won", **WIN}
            | {"round": ROUNDS_A_GAME, "version": 24, "last_change": "", "created_with": ""}
            | {"created_at": at(n), "updated_at": at(rounds)}
            for n, (id, owner) in enumerate(games)
        ),
    )
    insert(
        env,
        "round",
        (
            {"game_id": id, "player_x_id": owner, "number": number + 1, **WIN}
            | {"finished_at": at(number * len(games) + n)}
            for number in range(ROUNDS_A_GAME)
            for n, (id, owner) in enumerate(games)
        ),
    )
    return ids


def upgrade(env: Environment) -> float:
    """Gives the milliseconds that `noughts migrate` took."""
    began = time.perf_counter()
    manage(env, "migrate")
    took = 1000 * (time.perf_counter() - began)
    update_statistics(env)
    return took


def update_statistics(env: Environment) -> None:
    """On a real PostgreSQL server the rows arrive slowly, and autovacuum would have done this."""
    if url := env["DATABASE_URL"]:
        with psycopg.connect(url, autocommit=True) as database:
            database.execute("VACUUM ANALYZE")


def insert(env: Environment, model: str, rows: Iterable[Row]) -> None:
    rows = iter(rows)
    first = next(rows)
    target = f"games_{model} ({', '.join(first)})"
    values = (tuple(row.values()) for row in chain([first], rows))
    if url := env["DATABASE_URL"]:
        with psycopg.connect(url, autocommit=True) as database:
            with database.cursor().copy(f"COPY {target} FROM STDIN") as copy:
                for row in values:
                    copy.write_row(row)
            database.execute(f"VACUUM ANALYZE games_{model}")  # as autovacuum would have by now
    else:
        with closing(sqlite3.connect(f"{env['NOUGHTS_DATA_DIR']}/noughts.sqlite3")) as file, file:
            file.execute("PRAGMA cache_size = -1000000")
            file.executemany(f"INSERT INTO {target} VALUES ({', '.join('?' * len(first))})", values)
