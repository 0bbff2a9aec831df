"""What a save is about to do to a game, and who did it. It is read from the fields that differ."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from django.db import models
from django.utils import timezone

from games.engine.board import Mark
from games.models.play import Ending, Mode, Status

if TYPE_CHECKING:
    from games.models import Game, Player


class ChangeType(models.TextChoices):
    CREATED = "created"
    JOINED = "joined"
    MOVED = "moved"
    RESIGNED = "resigned"
    ABORTED = "aborted"
    TIMED_OUT = "timed_out"
    REMATCH_OFFERED = "rematch_offered"
    REMATCH_DECLINED = "rematch_declined"
    REMATCH_STARTED = "rematch_started"
    REMATCH_WITHDRAWN = "rematch_withdrawn"
    LEFT = "left"
    CLOCK_EXTENDED = "clock_extended"


class Seat(models.TextChoices):
    """A change names a seat and not a player, so that no id outlives its player's erasure."""

    OWNER = "owner"
    GUEST = "guest"


class Change(NamedTuple):
    type: ChangeType | None
    by: Seat | None = None


UNKNOWN = Change(None)


def has_just_ended(game: Game) -> bool:
    return game.has_changed("ending", "round") and game.finished


def has_new_turn(game: Game) -> bool:
    has_moved_on = game.has_changed("squares", "round", "status", "owner_mark")
    return has_moved_on and game.status == Status.IN_PROGRESS


def has_new_offer(game: Game) -> bool:
    return game.has_changed("rematch_offered_by") and game.rematch_offered_by is not None


def describe(game: Game, by: Player | None) -> Change:
    """`by` is needed only where either player could have made the change."""
    if game.mode != Mode.REMOTE:
        return UNKNOWN
    before = game.stored
    actor = game.seat_of(by) if by else None

    if not before:
        return Change(ChangeType.CREATED, Seat.OWNER)
    if before["owner_id"] and not game.owner_id:
        return Change(ChangeType.LEFT, Seat.OWNER)
    if before["guest_id"] and not game.guest_id:
        return Change(ChangeType.LEFT, Seat.GUEST)
    if game.has_changed("guest_id"):
        return Change(ChangeType.JOINED, Seat.GUEST)
    if has_just_ended(game):
        return _describe_ending(game, actor)
    if game.has_changed("round"):
        return Change(ChangeType.REMATCH_STARTED, actor)
    if len(game.squares) > len(before["squares"]):
        return Change(ChangeType.MOVED, _last_to_move(game))
    if game.has_changed("rematch_offered_by"):
        return _describe_offer(game, actor)
    if before["deadline"] and game.deadline and game.deadline > before["deadline"]:
        return UNKNOWN if has_new_turn(game) else Change(ChangeType.CLOCK_EXTENDED)
    return UNKNOWN


def _describe_ending(game: Game, actor: Seat | None) -> Change:
    loser = game.seat_with(Mark(game.winner).other) if game.winner else None
    if game.ending == Ending.RESIGNATION:
        return Change(ChangeType.RESIGNED, loser)
    if game.ending == Ending.TIMEOUT:
        return Change(ChangeType.TIMED_OUT, loser)
    if game.ending == Ending.ABORTED:
        deadline = game.stored["deadline"]
        if actor is None and deadline and deadline <= timezone.now():
            return Change(ChangeType.TIMED_OUT, game.seat_with(game.board.mover))
        return Change(ChangeType.ABORTED, actor)
    if game.has_changed("squares"):
        return Change(ChangeType.MOVED, _last_to_move(game))
    return UNKNOWN


def _describe_offer(game: Game, actor: Seat | None) -> Change:
    if game.rematch_offered_by:
        return Change(ChangeType.REMATCH_OFFERED, game.seat_with(game.rematch_offered_by))
    had_offered = game.seat_with(game.stored["rematch_offered_by"])
    if actor is None or actor == had_offered:
        return Change(ChangeType.REMATCH_WITHDRAWN, actor)
    return Change(ChangeType.REMATCH_DECLINED, actor)


def _last_to_move(game: Game) -> Seat:
    return game.seat_with(game.board.mover.other)
