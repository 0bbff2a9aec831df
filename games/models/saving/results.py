"""Recording, counting and rating a finished round, inside the transaction that ends it."""

from __future__ import annotations

from datetime import datetime, timedelta
from hashlib import sha256
from typing import TYPE_CHECKING

from django.conf import settings

from games.engine import elo
from games.engine.board import Mark
from games.models import prepared
from games.models.changes import ChangeType
from games.models.charges import AbortCharge
from games.models.play import Ending, Mode, Play
from games.models.rating import OPPONENTS_TO_RANK, Rating
from games.models.round import Round
from games.models.score import HUMAN, Score

if TYPE_CHECKING:
    from games.models import Game

POINTS_FOR_X = {"X": 1, None: 0.5, "O": 0}  # This is by the round's winner.
SCORE_COLUMNS = {"win": "wins", "loss": "losses", "draw": "draws"}
# Whoever aborts after waiting this long for the opponent's move is not to blame.
NO_SHOW_AFTER = timedelta(seconds=60)


def finish_round(game: Game) -> None:
    finished_at = game.updated_at
    deadline = game.stored.get("deadline")
    if deadline and game.last_change_type == ChangeType.TIMED_OUT:
        finished_at = min(deadline, finished_at)  # The timeout may be committed much later.

    if game.ending == Ending.ABORTED:
        charge_abort(game, finished_at)
        return
    count(game)
    if game.rated:
        rate(game)
    record(game, finished_at)


def charge_abort(game: Game, aborted_at: datetime) -> None:
    """Counts an aborted rated round against the player who aborted it or timed out.

    They are charged if it was their move, or if they had waited only briefly for the opponent's.
    """
    if not (game.rated and settings.ABORT_LIMIT) or game.is_new:
        return
    player_id = game.last_changed_by_id
    if player_id is None:
        return
    was_to_move = player_id == game.holder_of(game.board.mover)
    if was_to_move or _had_waited_only_briefly(game.as_stored(), aborted_at):
        AbortCharge.objects.create(player_id=player_id, created_at=aborted_at)


def _had_waited_only_briefly(game: Game, aborted_at: datetime) -> bool:
    """Returns whether the abort came less than NO_SHOW_AFTER after the turn began.

    Returns False if the latest change did not begin the turn, since the wait is then unknown.
    """
    if game.last_change_type not in (ChangeType.JOINED, ChangeType.MOVED):
        return False
    return aborted_at - game.updated_at < NO_SHOW_AFTER


def record(game: Game, finished_at: datetime) -> None:
    """The Round gets every field that it shares with the Game."""
    shared = {field.attname: getattr(game, field.attname) for field in Play._meta.fields}
    Round.objects.create(
        **shared,
        game_id=game.id,
        number=game.round,
        player_x_id=game.holder_of(Mark.X),
        player_o_id=game.holder_of(Mark.O),
        finished_at=finished_at,
    )


def count(game: Game) -> None:
    """Adds the result to each seated player's score."""
    if game.mode == Mode.LOCAL:
        return
    # Scores are locked in order of player, or two rounds that end at once could deadlock.
    for player_id, mark in sorted(game.seats().items()):
        score = prepared.lock_or_create(
            Score, player_id=player_id, opponent=game.difficulty or HUMAN, variant=game.variant
        )
        column = SCORE_COLUMNS[game.outcome_for(mark)]
        setattr(score, column, getattr(score, column) + 1)
        score.updated_at = game.updated_at
        score.save(update_fields=[column, "updated_at"])


def rate(game: Game) -> None:
    """Moves points from one player's rating to the other's.

    The ratings need no lock of their own. The save has already locked both players' feeds, so a
    player's rated rounds end one at a time.
    """
    # A player who is erasing themselves has already left their seat in this change.
    owner_mark = Mark(game.owner_mark)
    seats = {
        owner_mark: game.owner_id or game.stored["owner_id"],
        owner_mark.other: game.guest_id or game.stored["guest_id"],
    }
    x, _ = Rating.objects.get_or_create(player_id=seats[Mark.X], variant=game.variant)
    o, _ = Rating.objects.get_or_create(player_id=seats[Mark.O], variant=game.variant)
    x_gain = elo.change(x.rating, o.rating, POINTS_FOR_X[game.winner])
    _add_result(x, opponent=o, gain=x_gain)
    _add_result(o, opponent=x, gain=-x_gain)
    # The game has been written already, and the caller's answer is made from this object.
    game.x_rating_change = x_gain
    prepared.update(type(game), {"id": game.id}, {"x_rating_change": x_gain})
    game.mark_as_stored(["x_rating_change"])


def _add_result(rating: Rating, *, opponent: Rating, gain: int) -> None:
    """Adds a round to one rating, which is ranked once its player has faced enough opponents."""
    rating.rating += gain
    rating.played += 1
    if not rating.ranked:
        # An opponent is kept as a hash, so that their id does not outlive their erasure.
        opponent_hash = sha256(rating.player_id.bytes + opponent.player_id.bytes).hexdigest()
        faced = {*rating.opponents, opponent_hash}
        rating.ranked = len(faced) >= OPPONENTS_TO_RANK
        rating.opponents = [] if rating.ranked else sorted(faced)
    rating.save()
