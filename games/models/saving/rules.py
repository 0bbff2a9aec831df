"""The rules that hold whoever changes a game: what is refused, and what follows by itself."""

from __future__ import annotations

from contextlib import nullcontext
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from django.core.exceptions import ValidationError
from django.utils import timezone

from games import scheduling
from games.models.heartbeat import rounded_up
from games.models.play import (
    DRAWING_ENDINGS,
    WINNING_ENDINGS,
    Ending,
    Status,
    moves_of,
    position_of,
)

if TYPE_CHECKING:
    from games.models import Game

# A Round is made from these, so the game would contradict it if one changed afterwards.
RECORDED = ("ending", "winner", "squares", "variant", "mode", "difficulty", "owner_mark")


def check(game: Game) -> None:
    """Raises ValidationError for a change that would leave the records untrue."""
    before = game.stored
    if before and game.has_changed("round"):
        _check_new_round(game)
    elif before.get("ending") and game.has_changed(*RECORDED):
        raise ValidationError("A finished round is final. Call begin_next_round() for another.")
    if before and game.has_changed("owner_id", "guest_id"):
        _check_new_players(game)
    if game.ending in WINNING_ENDINGS and game.winner is None:
        raise ValidationError(f"A round that ends by {game.ending} needs a winner.")
    if game.ending in DRAWING_ENDINGS and game.winner is not None:
        raise ValidationError(f"A round that ends by {game.ending} is a draw, so has no winner.")
    if before.get("status") == Status.WAITING and game.finished and game.guest_id is None:
        raise ValidationError("Nobody has joined, so there is no round to end. Delete the game.")
    if game.has_changed("squares", "variant"):
        _check_new_moves(game)


def _check_new_round(game: Game) -> None:
    """Refuses a change of round that goes back, lacks a player or keeps the last result."""
    if game.round < game.stored["round"]:
        raise ValidationError("A game cannot go back to an earlier round.")
    if game.is_remote and (len(game.seats()) < 2 or game.remover_ids()):
        raise ValidationError("A new round needs both players.")
    keeps_ending = game.finished and not game.has_changed("ending")
    keeps_last_move = not game.has_changed("squares") and game.board.finished
    if keeps_ending or keeps_last_move:
        raise ValidationError("The last result would count twice. Save after begin_next_round().")


def _check_new_players(game: Game) -> None:
    """Refuses a new player after the first round.

    Whoever has a seat can read all of the game's rounds, and deletes them by leaving.
    """
    before = game.stored
    has_new_owner = game.owner_id not in (before["owner_id"], None)
    has_new_guest = game.guest_id not in (before["guest_id"], None)
    is_past_first_round = before["round"] > 1 or before["ending"]
    if (has_new_owner or has_new_guest) and is_past_first_round:
        raise ValidationError("A game can change hands only until its first round ends.")


def _check_new_moves(game: Game) -> None:
    """Replays only the moves that are not stored yet, since a long game is slow to replay."""
    stored = "" if game.has_changed("variant") else game.stored.get("squares", "")
    if stored.startswith(game.squares):
        return  # Moves were only taken back.
    known_to_be_legal = stored if game.squares.startswith(stored) else ""
    new_squares = game.squares.removeprefix(known_to_be_legal)
    try:
        position = position_of(game.variant, known_to_be_legal)
        for square in moves_of(game.variant, new_squares):
            position = position.play(square)
    except ValueError as error:
        raise ValidationError(f"These moves are not legal: {error}.") from None


def apply_consequences(game: Game) -> None:
    """Makes the computer's reply, ends a round that the board has decided, and runs the clock."""
    if game.stored and game.has_changed("round"):
        # A new round drops the last one's offer of a rematch and its change of rating.
        game.rematch_offered_by = None
        game.x_rating_change = None
    elif game.stored and game.has_changed("difficulty"):
        _keep_earlier_reasons(game)
    if game.status == Status.IN_PROGRESS:
        let_computer_play(game)
        _end_if_decided(game)
    if not game.is_waiting:
        game.lapses_at = None
    _run_clock(game)


def let_computer_play(game: Game) -> None:
    """Makes the computer's move, if the game has a computer and it is its turn."""
    if game.difficulty is None or game.seed is None:
        return
    board = game.board
    if board.finished or board.mover == game.owner_mark:
        return
    opponent = game.rules.difficulties[game.difficulty]
    with scheduling.scheduler.search() if opponent.searches else nullcontext():
        reply = game.rules.reply(board, game.difficulty, seed=game.seed, round_number=game.round)
    game.add_reason(reply.reason)
    game.moves += [reply.square]


def _keep_earlier_reasons(game: Game) -> None:
    """Stores the reasons for the computer's moves so far, before its difficulty changes.

    Reasons that are not stored are worked out from the difficulty, and would change with it.
    """
    if not game.computer_reasons:
        reasons = game.as_stored().reasons()
        game.computer_reasons = " ".join(reason for reason in reasons if reason)


def _end_if_decided(game: Game) -> None:
    board = game.board
    if board.winner:
        game.end(Ending.LINE, board.winner)
    elif board.finished:
        game.end(Ending.FULL_BOARD, winner=None)


def _run_clock(game: Game) -> None:
    """Stops the clock outside a round, and restarts it for a new turn."""
    if game.status != Status.IN_PROGRESS:
        game.deadline = None
        return
    deadline_before = game.stored.get("deadline")
    caller_set_deadline = game.deadline != deadline_before
    if game.has_new_turn and not caller_set_deadline:
        game.deadline = _deadline_for_new_turn(game)

    # Outages are counted from `clock_set_at`, so it is reset only when a clock starts, and not when
    # its deadline is edited.
    has_started = game.has_new_turn or deadline_before is None
    if game.deadline and has_started:
        game.clock_set_at = timezone.now()


def _deadline_for_new_turn(game: Game) -> datetime | None:
    """Returns the new turn's deadline, or None if no clock should run."""
    # Between friends the clock waits until both have moved, so that nobody loses a round that they
    # never saw.
    if not (game.turn_seconds and (game.matched or game.both_have_moved)):
        return None
    return rounded_up(timezone.now() + timedelta(seconds=game.turn_seconds))
