"""The webhook events that a change to a remote game, or an erasure, gives rise to."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any
from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from games.models.changes import WEBHOOK_FOR_CHANGE, ChangeType
from games.models.event import SUPERSEDABLE_TYPES, Event, EventType, RemovalReason, time_to_warn

if TYPE_CHECKING:
    from games.models import Game, Player


def has_events(game: Game) -> bool:
    return game.is_remote and bool(settings.WEBHOOK_URL)


def add_erasure(player: Player) -> None:
    if settings.WEBHOOK_URL:
        Event.objects.create(
            type=EventType.PLAYER_ERASED,
            erased_player_id=player.id,
            account_id=player.account_id,
            account_provider=player.account_provider,
        )


def add_events(game: Game) -> None:
    """Stores the events of the change that is being saved."""
    if not has_events(game):
        return
    _tell_other_player(game)
    if game.has_just_ended:
        for player_id in game.seats():
            _add_ending(game, player_id)
    if game.has_new_turn:
        _add(EventType.TURN_STARTED, game, game.awaited)
    elif game.awaited and not game.has_changed("awaited"):
        _move_unsent_events_to_this_version(game)
    _schedule_warning(game)


def _tell_other_player(game: Game) -> None:
    """Adds the event for this kind of change, for the player who did not make the change.

    If neither player made the change, both players get the event.
    """
    if game.last_change_type is None:
        return
    event_type = WEBHOOK_FOR_CHANGE[ChangeType(game.last_change_type)]
    if event_type is None:
        return
    recipient_ids = game.viewer_ids() - {game.last_changed_by_id}
    if event_type == EventType.CHALLENGE_RECEIVED:
        recipient_ids &= {game.addressee_id}  # A guest who is seated has nothing to answer.
    if event_type == EventType.GAME_STARTED:
        recipient_ids -= {game.awaited}  # The player to move hears of it from `turn.started`.
    for player_id in recipient_ids:
        _add(event_type, game, player_id)


def add_deletion(game: Game, by: Player | None) -> None:
    if by is None or not has_events(game):
        return
    _add(
        EventType.GAME_REMOVED,
        game,
        game.opponent_of(by),
        # Events may arrive out of order, so the last of a game's needs the highest version.
        version=game.version + 1,
        reason=_reason_for_deletion(game, by),
    )


def _reason_for_deletion(game: Game, by: Player) -> RemovalReason | None:
    if not game.is_waiting:
        return None  # Only an operator's own code deletes a game that has begun.
    return RemovalReason.WITHDRAWN if by.id == game.owner_id else RemovalReason.DECLINED


def _add(kind: EventType, game: Game, player_id: UUID | None, **fields: Any) -> None:
    """Adds nothing for an empty seat, or for a player who cannot see the game."""
    if player_id not in game.viewer_ids():
        return
    usual_fields = {
        "player_id": player_id,
        "opponent_id": game.other_than(player_id),
        "game_id": game.id,
        "version": game.version,
        "variant": game.variant,
        "deadline": game.deadline,
    }
    Event(type=kind, **usual_fields | fields).save()


def _add_ending(game: Game, player_id: UUID) -> None:
    mark = game.seats()[player_id]
    _add(
        EventType.ROUND_ENDED,
        game,
        player_id,
        outcome=game.outcome_for(mark),
        ending=game.ending,
        rating_change=game.rating_change_of(mark),
    )


def _schedule_warning(game: Game) -> None:
    """Keeps one `turn.expiring` in the outbox, dated for when a quarter of the clock is left."""
    before = game.as_stored()
    had_warning = time_to_warn(before.deadline, before.turn_seconds) is not None
    due_at = time_to_warn(game.deadline, game.turn_seconds)
    is_same_turn = not game.has_new_turn and game.awaited == before.awaited

    if had_warning and due_at and is_same_turn:
        # The clock may have been changed. A warning that is due already is left to the sender.
        not_yet_due = _warnings_of(before).filter(created_at__gt=timezone.now())
        not_yet_due.update(created_at=due_at, next_try_at=due_at)
        return
    if had_warning:
        _warnings_of(before).delete()
    if due_at:
        _add(EventType.TURN_EXPIRING, game, game.awaited, created_at=due_at, next_try_at=due_at)


def _warnings_of(game: Game) -> QuerySet[Event]:
    return Event.objects.filter(type=EventType.TURN_EXPIRING, player=game.awaited, game_id=game.id)


def _move_unsent_events_to_this_version(game: Game) -> None:
    """Gives the awaited player's unsent events the game's new version and deadline.

    The turn or the offer still stands, so its event must not be sent as `superseded`.
    """
    unsent = Event.objects.filter(
        type__in=SUPERSEDABLE_TYPES,
        player=game.awaited,
        game_id=game.id,
        version=game.stored["version"],
    )
    unsent.update(version=game.version, deadline=game.deadline)
