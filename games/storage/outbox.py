"""The webhook events that a change to a remote game gives rise to."""

from uuid import UUID

from django.conf import settings

from games.engine.board import Mark
from games.models import Ending, Event, EventType, Game, Mode


def events_for(game: Game) -> list[Event]:
    """Unsaved events, for a game that has been changed but not yet written."""
    if game.mode != Mode.REMOTE or not settings.WEBHOOK_URL:
        return []
    seats = game.seats()

    def event(kind: EventType, player_id: UUID, outcome: str | None = None) -> Event:
        return Event(
            type=kind,
            player_id=player_id,
            opponent_id=game.holder_of(seats[player_id].other),
            game_id=game.id,
            version=game.version,
            deadline=game.deadline,
            outcome=outcome,
        )

    has_just_ended = game.changes().get("ending") is not None
    if has_just_ended:
        return [event(EventType.ROUND_ENDED, who, _outcome(game, seats[who])) for who in seats]
    if game.awaited:
        kind = EventType.REMATCH_OFFERED if game.finished else EventType.TURN_STARTED
        return [event(kind, game.awaited)]
    return []


def _outcome(game: Game, mark: Mark) -> str:
    if game.winner:
        return "win" if game.winner == mark else "loss"
    return "aborted" if game.ending == Ending.ABORTED else "draw"
