"""The webhook events that a change to a remote game, or an erasure, gives rise to."""

from __future__ import annotations

from typing import TYPE_CHECKING
from uuid import UUID

from django.conf import settings

from games.engine.board import Mark
from games.models.event import SUPERSEDABLE_TYPES, Event, EventType
from games.models.play import Ending, Mode
from games.models.saving import changes

if TYPE_CHECKING:
    from games.models import Game, Player


def has_events(game: Game) -> bool:
    return game.mode == Mode.REMOTE and bool(settings.WEBHOOK_URL)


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
    if changes.has_just_ended(game):
        for player_id in game.seats():
            _add(EventType.ROUND_ENDED, game, player_id)
    if game.awaited is None:
        return
    if changes.has_new_turn(game):
        _add(EventType.TURN_STARTED, game, game.awaited)
    elif changes.has_new_offer(game):
        _add(EventType.REMATCH_OFFERED, game, game.awaited)
    else:
        _keep_current(game)


def _add(kind: EventType, game: Game, player_id: UUID) -> None:
    mark = game.seats()[player_id]
    event = Event(
        type=kind,
        player_id=player_id,
        opponent_id=game.holder_of(mark.other),
        game_id=game.id,
        version=game.version,
        variant=game.variant,
        deadline=game.deadline,
    )
    if kind == EventType.ROUND_ENDED:
        event.outcome = _outcome(game, mark)
        event.ending = game.ending
        event.rating_change = game.rating_change_of(mark)
    event.save()


def _keep_current(game: Game) -> None:
    """The turn or the offer still stands, so an event that is yet to be sent is not superseded."""
    unsent = Event.objects.filter(
        type__in=SUPERSEDABLE_TYPES,
        player=game.awaited,
        game_id=game.id,
        version=game.stored["version"],
    )
    unsent.update(version=game.version, deadline=game.deadline)


def _outcome(game: Game, mark: Mark) -> str:
    if game.winner:
        return "win" if game.winner == mark else "loss"
    return "aborted" if game.ending == Ending.ABORTED else "draw"
