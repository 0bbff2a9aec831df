"""The lists of a player who has removed 10,000 games, beside those of one who has removed none."""

from functools import partial

from benchmarks import servers
from benchmarks.fill import fill, insert, upgrade
from benchmarks.growth import timed
from benchmarks.matching import compare
from benchmarks.opponents import remote_game, time_after
from benchmarks.report import by_database
from benchmarks.servers import Environment, Server

KEPT = 20
REMOVED = 10_000
FINISHED = {
    "turn_seconds": 30,
    "status": "won",
    "squares": "03142",
    "winner": "X",
    "ending": "line",
}


def player_with_games(server: Server, env: Environment, opponent_id: str, removed: int) -> str:
    """Returns their Authorization. They have each seat in half of the games."""
    auth = server.guest()
    player_id = server.call("GET", "/players/me", auth)["id"].replace("-", "")
    games = []
    for number in range(KEPT + removed):
        own_seat, other_seat = ("owner", "guest") if number % 2 else ("guest", "owner")
        game = dict(remote_game(owner_id=None, guest_id=None, **FINISHED))
        game |= {f"{own_seat}_id": player_id, f"{other_seat}_id": opponent_id}
        # The removed games are the newest, so a list would have to pass them all.
        game[f"removed_by_{own_seat}"] = number >= KEPT
        game["created_at"] = game["updated_at"] = time_after(number - KEPT - removed)
        games.append(game)
    insert(env, "game", games)
    return auth


def column(env: Environment, runs: int) -> dict[str, str]:
    opponent_id, *_ = fill(env, 2_000, rounds=100_000)
    upgrade(env)
    figures = {}
    with servers.noughts(env) as server:
        tidy = player_with_games(server, env, opponent_id, REMOVED)
        plain = player_with_games(server, env, opponent_id, removed=0)
        for path in ("/games", "/changes", "/inbox?others=true"):
            probes = [
                partial(timed, partial(server.call, "GET", path, one)) for one in (tidy, plain)
            ]
            with_removed, without = compare(probes[0], probes[1], 10 * runs)
            figures[f"`{path}`"] = f"{with_removed:.0f} ms, {with_removed / without:.2f} times"
    return figures


def measure(cluster: str, runs: int, seconds: int) -> None:
    by_database("After removing 10,000 games", cluster, lambda env: column(env, runs))
