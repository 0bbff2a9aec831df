"""What players do, and what is read from their games, in more than one file of tests."""

from datetime import UTC, datetime
from functools import partial
from itertools import combinations
from random import Random

from django.utils import timezone

from games import players
from games.models import Player
from tests.client import at_once, ok


def block(who, whom):
    ok(who.put(f"/blocks/{whom.me['id']}"), 204)


def suspend(who):
    players.set_suspended(player=Player.objects.get(id=who.me["id"]), suspended=True)


def report(who, whom, **fields):
    return who.post("/reports", json={"player_id": whom.me["id"], "reason": "name"} | fields)


def check_pairing(crowd, seed):
    """Everybody asks twice at once, while about half of the pairs are kept apart by a block."""
    chance = Random(seed)
    apart = [pair for pair in combinations(crowd, 2) if chance.random() < 0.5]
    for number, pair in enumerate(apart):
        block(*pair[:: 1 if number % 2 else -1])
    at_once(*(partial(player.match, turn_seconds=600 + seed) for player in crowd * 2))
    games = {player: player.results("/games") for player in crowd}
    assert {len(own) for own in games.values()} == {1}
    for pair in combinations(crowd, 2):
        first, second = (games[player][0] for player in pair)
        assert not (pair in apart and first["id"] == second["id"])
        assert pair in apart or {first["status"], second["status"]} != {"waiting"}


def ask(challenger, opponent, **fields):
    return challenger.post(
        "/games", json={"mode": "remote", "opponent_id": opponent.me["id"]} | fields
    )


def challenge(challenger, opponent, **fields):
    return ok(ask(challenger, opponent, **fields), 201)


def delete(player, game):
    return player.delete(f"/games/{game['id']}")


def keyed(player, path, key="k", **fields):
    return player.post(path, json=fields, headers={"Idempotency-Key": key})


# `created_at` is no field of play, so tests use it in place of a developer's own field.
LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)
EXTENDED = {"type": "clock_extended", "by": None}


def seconds_left(game):
    deadline = datetime.fromisoformat(game["remote"]["deadline"])
    return (deadline - timezone.now()).total_seconds()


def put(player, key, value, **fields):
    return player.put(f"/players/me/data/{key}", json={"value": value} | fields)


def describe(device, **fields):
    return device.patch("/tokens/current", json=fields)


def new_device(player, client):
    """Signs this client in as the player, with a token of its own, and returns it."""
    code = ok(player.post("/link-codes"), 201)["code"]
    client.me = ok(client.post("/tokens", json={"link_code": code}), 201)
    client.headers["Authorization"] = f"Bearer {client.me['token']}"
    return client
