"""Recording, counting and rating a finished round, inside the transaction that ends it."""

from datetime import datetime
from functools import partial
from hashlib import sha256

from django.db import transaction

from games.engine import elo
from games.engine.board import Mark
from games.models import HUMAN, OPPONENTS_TO_RANK, Game, Mode, Rating, Round, Score
from games.storage import prepared
from noughts_api import metrics


def record(game: Game, finished_at: datetime) -> None:
    prepared.insert(
        Round,
        game_id=game.id,
        number=game.round,
        variant=game.variant,
        mode=game.mode,
        difficulty=game.difficulty,
        player_x_id=game.holder_of(Mark.X),
        player_o_id=game.holder_of(Mark.O),
        squares=game.squares,
        winner=game.winner,
        ending=game.ending,
        finished_at=finished_at,
    )
    transaction.on_commit(partial(metrics.count_round, game.variant, game.mode, game.ending))


def count(game: Game) -> None:
    if game.mode == Mode.LOCAL:
        return
    # Lock scores in player order, or two rounds ending at once can deadlock.
    for player_id, mark in sorted(game.seats().items()):
        column = "draws" if game.winner is None else "wins" if game.winner == mark else "losses"
        whose = {
            "player_id": player_id,
            "opponent": game.difficulty or HUMAN,
            "variant": game.variant,
        }
        while not prepared.update(Score, whose, {"updated_at": game.updated_at}, (column,)):
            # Another of the player's games may be making the same first row.
            Score.objects.bulk_create([Score(**whose)], ignore_conflicts=True)


def rate(game: Game) -> None:
    """A player is in one rated round at a time, so nothing else can be changing these rows."""
    seats = game.seats_as_read()
    x, o = (Rating.objects.get_or_create(player_id=seats[m], variant=game.variant)[0] for m in Mark)
    change = elo.change(x.rating, o.rating, {"X": 1, None: 0.5, "O": 0}[game.winner])
    for mine, theirs, gain in [(x, o, change), (o, x, -change)]:
        mine.rating, mine.played = mine.rating + gain, mine.played + 1
        faced = {*mine.opponents, sha256(mine.player_id.bytes + theirs.player_id.bytes).hexdigest()}
        mine.ranked = mine.ranked or len(faced) >= OPPONENTS_TO_RANK
        mine.opponents = [] if mine.ranked else sorted(faced)
        mine.save()
    game.x_rating_change = change
    prepared.update(Game, {"id": game.id}, {"x_rating_change": change})
