"""What a webhook says. Names and `superseded` are read at each try, and the rest at the event."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.utils import timezone

from games.models import Event, EventType, Game, Player


def payloads(events: Sequence[Event]) -> dict[Event, dict[str, Any]]:
    """The body of each event."""
    games = Game.objects.filter(id__in={event.game_id for event in events if event.game_id})
    versions = dict(games.values_list("id", "version"))
    return {event: _payload(event, versions.get(event.game_id)) for event in events}  # type: ignore[arg-type]


def _payload(event: Event, current_version: int | None) -> dict[str, Any]:
    # An erased player has no row any more, so their event holds their ids itself.
    account = event.player or event
    data = {
        "player_id": str(event.player_id or event.erased_player_id),
        "account_id": account.account_id,
        "account_provider": account.account_provider,
        "game_id": str(event.game_id) if event.game_id else None,
        "version": event.version,
        "variant": event.variant,
        "opponent_name": _opponent_name(event),
        "deadline": _time(event.deadline) if event.deadline else None,
        "outcome": event.outcome,
        "ending": event.ending,
        "rating_change": event.rating_change,
        "superseded": _is_superseded(event, current_version),
    }
    return {"type": event.type, "timestamp": _time(event.created_at), "data": data}


def _opponent_name(event: Event) -> str | None:
    if event.player_id is None or event.opponent_id is None:
        return None
    opponent = Player.objects.seen_by(event.player_id).filter(id=event.opponent_id).first()
    return opponent.visible_name if opponent else None


def _is_superseded(event: Event, current_version: int | None) -> bool:
    if event.type not in (EventType.TURN_STARTED, EventType.REMATCH_OFFERED):
        return False
    # A turn whose time is up is over, even if no job has committed the timeout yet.
    if event.deadline and event.deadline <= timezone.now():
        return True
    # A change that leaves the turn or the offer standing moves its event to the new version.
    return current_version != event.version


def _time(time: datetime) -> str:
    return f"{time:%Y-%m-%dT%H:%M:%SZ}"
