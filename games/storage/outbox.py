"""The webhook events that a change to a remote game, or an erasure, gives rise to."""

from uuid import UUID

from django.conf import settings

from games.engine.board import Mark
from games.models import Ending, Event, EventType, Game, Mode, Player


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


def events_for(game: Game) -> list[Event]:
    """Unsaved events, for a game whose `changes()` are being written."""
    if not has_events(game):
        return []
    seats = game.seats()

    def event(kind: EventType, player_id: UUID) -> Event:
        mark = seats[player_id]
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
        return event

    has_just_ended = game.changes().get("ending") is not None
    if has_just_ended:
        return [event(EventType.ROUND_ENDED, player_id) for player_id in seats]
    if game.awaited:
        kind = EventType.REMATCH_OFFERED if game.finished else EventType.TURN_STARTED
        return [event(kind, game.awaited)]
    return []


def _outcome(game: Game, mark: Mark) -> str:
    if game.winner:
        return "win" if game.winner == mark else "loss"
    return "aborted" if game.ending == Ending.ABORTED else "draw"
