"""The lists of past opponents and of searches, each beside the request that it is judged by."""

import random
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from statistics import median
from uuid import uuid4

from benchmarks import servers
from benchmarks.fill import Row, fill, insert, upgrade
from benchmarks.growth import AUTH, timed
from benchmarks.matching import compare
from benchmarks.report import by_database
from benchmarks.servers import Environment, Server

PLAYERS = 20_000
ROUNDS = 10_000
OPPONENTS = 1_000
WAITING = 1_000

# Each gives the opponent of a round, as a number below OPPONENTS.
SPREADS: dict[str, Callable[[int], int]] = {
    "evenly spread": lambda number: number % OPPONENTS,
    "9,000 with one friend": lambda number: number if number < OPPONENTS else 0,
}


def time_after(seconds: int) -> str:
    return f"{datetime.now(UTC) + timedelta(seconds=seconds):%Y-%m-%d %H:%M:%S}"


def remote_game(**fields: object) -> Row:
    now = time_after(0)
    return {
        "id": uuid4().hex,
        "mode": "remote",
        "variant": "classic",
        "matched": True,
        "is_withheld": False,
        "owner_mark": "X",
        "round": 1,
        "version": 0,
        "squares": "",
        "computer_reasons": "",
        "last_request": "",
        "removed_by_owner": False,
        "removed_by_guest": False,
        "created_at": now,
        "updated_at": now,
        "clock_set_at": now,
        **fields,
    }


def add_history(
    env: Environment, player_id: str, opponent_ids: list[str], spread: Callable[[int], int]
) -> None:
    won = {"squares": "03142", "winner": "X", "ending": "line"}
    games = [
        remote_game(owner_id=player_id, guest_id=one, turn_seconds=30, status="won", **won)
        for one in opponent_ids
    ]
    insert(env, "game", games)
    chance = random.Random(0)

    def rounds() -> Iterator[Row]:
        for number in range(ROUNDS):
            game = games[spread(number)]
            x, o = chance.sample([player_id, game["guest_id"]], 2)
            yield {
                "game_id": game["id"],
                "number": number + 1,
                "mode": "remote",
                "variant": "classic",
                "computer_reasons": "",
                "player_x_id": x,
                "player_o_id": o,
                "finished_at": time_after(number - ROUNDS),
                **won,
            }

    insert(env, "round", rounds())


def pages(server: Server, auth: str, runs: int) -> str:
    """Every page of `/opponents` is timed in turns with the first page of `/rounds`."""

    def read(path: str) -> Callable[[], float]:
        return partial(timed, partial(server.call, "GET", path, auth))

    timings = []
    cursor = ""
    while cursor is not None:
        path = f"/opponents?cursor={cursor}"
        timings.append(compare(read(path), read("/rounds"), runs))
        cursor = server.call("GET", path, auth)["next_cursor"]
    rounds = median(one for _, one in timings)
    slowest = max(one for one, _ in timings)
    return f"{slowest:.0f} ms against {rounds:.0f} ms: {slowest / rounds:.1f} times"


def searches(server: Server, env: Environment, owner_ids: list[str], runs: int) -> str:
    """Each waits with another clock, or they would have been paired."""
    waiting = (
        remote_game(
            owner_id=one, turn_seconds=100 + n, status="waiting", lapses_at=time_after(3600)
        )
        for n, one in enumerate(owner_ids)
    )
    insert(env, "game", waiting)

    def find_match() -> float:
        took = timed(partial(server.call, "POST", "/games/match", AUTH))
        search = server.call("POST", "/games/match", AUTH)
        server.call("DELETE", f"/games/{search['id']}", AUTH)
        return took

    listing = partial(timed, partial(server.call, "GET", "/searches", AUTH))
    listed, matched = compare(listing, find_match, 10 * runs)
    return f"{listed:.0f} ms against {matched:.0f} ms: {listed / matched:.1f} times"


def column(env: Environment, runs: int) -> dict[str, str]:
    ids = fill(env, PLAYERS, rounds=100_000)
    upgrade(env)
    figures = {}
    # The limit on aborts stays, because `/searches` looks for those who have reached it.
    with servers.noughts(env | {"NOUGHTS_ABORT_LIMIT": ""}) as server:
        for name, spread in SPREADS.items():
            auth = server.guest()
            player_id = server.call("GET", "/players/me", auth)["id"].replace("-", "")
            add_history(env, player_id, ids[1 : OPPONENTS + 1], spread)
            figures[f"The slowest page of `/opponents`, {name}"] = pages(server, auth, runs)
        figures["`/searches` against findMatch"] = searches(server, env, ids[-WAITING:], runs)
    return figures


def measure(cluster: str, runs: int, seconds: int) -> None:
    by_database("Opponents and searches", cluster, lambda env: column(env, runs))
