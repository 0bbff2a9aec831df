"""What a webhook says. Names, devices and `superseded` are read again at each try."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Any
from uuid import UUID

from django.utils import timezone

from games.models import SUPERSEDABLE_TYPES, ChangeType, Event, Game, Player, Token, true_deadline

Device = dict[str, str]


def devices_for(events: Iterable[Event]) -> dict[UUID | None, list[Device]]:
    """Returns the devices to notify for each of these events' players, in one query."""
    player_ids = {event.player_id for event in events if event.player_id}
    tokens = Token.objects.filter(player__in=player_ids).exclude(push_token="")
    rows = tokens.values_list("player_id", "id", "push_token", "language")
    devices: dict[UUID | None, list[Device]] = defaultdict(list)
    for player_id, token_id, push_token, language in rows:
        device = {"token_id": str(token_id), "push_token": push_token, "language": language}
        devices[player_id].append(device)
    return devices


def payload(event: Event, game: Game | None, devices: list[Device]) -> dict[str, Any]:
    """The event's body. `game` is its game as it is now, unless that is gone."""
    deadline = event.deadline
    if event.type in SUPERSEDABLE_TYPES and game and _still_stands(event, game):
        deadline = true_deadline(game, timezone.now())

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
        "deadline": _time(deadline) if deadline else None,
        "outcome": event.outcome,
        "ending": event.ending,
        "rating_change": event.rating_change,
        "reason": event.reason,
        "superseded": is_superseded(event, game),
        "devices": devices,
    }
    return {"type": event.type, "timestamp": _time(event.created_at), "data": data}


def is_superseded(event: Event, game: Game | None) -> bool:
    """Returns whether the event asks for a move or an answer that is no longer awaited."""
    if event.type not in SUPERSEDABLE_TYPES:
        return False
    if game is None or not _still_stands(event, game):
        return True
    if event.player_id not in game.viewer_ids():
        return True  # It is a challenge that has been withheld since.
    # A turn or a challenge whose time is up is over, even if nothing has been committed yet.
    now = timezone.now()
    deadline = game.invite_expires_at or true_deadline(game, now)
    return deadline is not None and deadline <= now


def _opponent_name(event: Event) -> str | None:
    if event.player_id is None or event.opponent_id is None:
        return None
    opponent = Player.objects.seen_by(event.player_id).filter(id=event.opponent_id).first()
    return opponent.visible_name if opponent else None


def _still_stands(event: Event, game: Game) -> bool:
    """Returns whether the game is still at the event's turn or offer.

    Extending the clock makes a new version of the same turn. That save also updates the event's
    row, but `event` may have been read just before, and would then be one version behind.
    """
    if game.version == event.version:
        return True
    return game.only_change_since(event.version) == ChangeType.CLOCK_EXTENDED


def _time(time: datetime) -> str:
    return f"{time:%Y-%m-%dT%H:%M:%SZ}"
