"""Stores the games of a heavy load directly, because playing them would take many minutes.

`noughts shell` runs this, since it needs Django.
"""

import json
import random
from datetime import timedelta
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from games import codes, players
from games.engine.variants import VARIANTS
from games.models import Feed, Game, Player
from games.models.feed import MAX_ENTRIES
from games.players.tokens import issue

TOKENS = 20


def long_gomoku(seed: int) -> list[int]:
    """200 moves that nobody has won."""
    chance = random.Random(seed)
    position = VARIANTS["gomoku"].start
    moves: list[int] = []
    while len(moves) < 200:
        square = chance.choice(position.legal_squares)
        after = position.play(square)
        if not after.winner:
            position = after
            moves.append(square)
    return moves


def remote_game(owner: Player, guest: Player, **fields: Any) -> Game:
    return Game(
        owner=owner,
        guest=guest,
        awaited=owner.id,
        mode="remote",
        invite=codes.new(),
        turn_seconds=86400,
        **fields,
    )


def store(kind: str) -> None:
    """Prints the player's tokens and the ids of their games, as JSON."""
    tokens = [
        players.sign_in(identity=players.Identity(kind, ["issuer"]))[1] for _ in range(TOKENS)
    ]
    hog = Player.objects.get(account_id=kind)
    friend, _ = players.create()
    if kind == "overdue":
        # They fall due after the server has started, so that its jobs get no head start.
        deadline = timezone.now() + timedelta(seconds=4)
        games = [remote_game(hog, friend, squares="04", deadline=deadline) for _ in range(3000)]
    elif kind == "guests":
        guests = [players.create() for _ in range(TOKENS)]
        tokens = [token for _, token in guests]
        games = [Game(owner=guest, mode="local", variant="ultimate") for guest, _ in guests]
    elif kind == "ultimate":
        games = [Game(owner=hog, mode="local", variant="ultimate")]
    else:
        games = []
        for seed in range(100):
            if kind == "remote":
                game = remote_game(hog, friend, variant="gomoku")
            else:
                game = Game(owner=hog, mode="computer", variant="gomoku", difficulty="easy", seed=0)
            game.moves = long_gomoku(seed)
            games.append(game)
    Game.objects.bulk_create(games)
    print(json.dumps({"tokens": tokens, "games": [str(game.id) for game in games]}))


def store_clocks(count: int) -> None:
    """Stores rated rounds with half a minute left. Prints 50 of their ids, each with a token."""
    people = Player.objects.bulk_create(Player() for _ in range(2 * count))
    games = [
        Game(
            owner=owner,
            guest=guest,
            awaited=owner.id,
            mode="remote",
            matched=True,
            squares="04",
            turn_seconds=30,
        )
        for owner, guest in zip(people[:count], people[count:], strict=True)
    ]
    Game.objects.bulk_create(games, batch_size=500)
    # The clocks start only now, or the seconds that storing took would count as an outage.
    now = timezone.now()
    Game.objects.update(deadline=now + timedelta(seconds=30), clock_set_at=now)
    sample = {}
    for game in games[:: count // 50]:
        assert game.owner is not None
        sample[str(game.id)] = issue(game.owner)
    print(json.dumps(sample))


def store_pairs(count: int, games_each: int) -> None:
    """Prints each pair's two tokens and their games' ids. The first player is to move in all."""
    deadline = timezone.now() + timedelta(days=1)
    pairs = []
    with transaction.atomic():
        for _ in range(count):
            mover, movers_token = players.create()
            waiter, waiters_token = players.create()
            games = [
                remote_game(mover, waiter, squares="04", deadline=deadline, version=3)
                for _ in range(games_each)
            ]
            Game.objects.bulk_create(games)
            Feed.objects.bulk_create([full_feed(mover), full_feed(waiter)])
            pairs.append([movers_token, waiters_token, [str(game.id) for game in games]])
    print(json.dumps(pairs))


def full_feed(player: Player) -> Feed:
    feed = Feed(player=player)
    for _ in range(MAX_ENTRIES):
        feed.add(uuid4().hex, is_removal=False, removed_by=None)
    return feed
