"""The kinds of change that a remote game has, and what each kind tells whom."""

from typing import NamedTuple

from django.core.exceptions import ImproperlyConfigured
from django.db import models

from games.models.event import EventType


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


# The webhook that each kind of change sends to the player who did not make it. Apart from these,
# any change that ends a round sends `round.ended`, and any that begins a turn sends `turn.started`.
WEBHOOK_FOR_CHANGE: dict[ChangeType, EventType | None] = {
    ChangeType.CREATED: EventType.CHALLENGE_RECEIVED,  # Only a challenge has anybody to tell.
    ChangeType.JOINED: EventType.GAME_STARTED,
    ChangeType.MOVED: None,
    ChangeType.RESIGNED: None,
    ChangeType.ABORTED: None,
    ChangeType.TIMED_OUT: None,
    ChangeType.REMATCH_OFFERED: EventType.REMATCH_OFFERED,
    ChangeType.REMATCH_DECLINED: EventType.REMATCH_DECLINED,
    ChangeType.REMATCH_STARTED: None,
    ChangeType.REMATCH_WITHDRAWN: None,
    ChangeType.LEFT: None,
    ChangeType.CLOCK_EXTENDED: None,
}

for _change_type in ChangeType:
    if _change_type not in WEBHOOK_FOR_CHANGE:
        raise ImproperlyConfigured(
            f"Add ChangeType.{_change_type.name} to WEBHOOK_FOR_CHANGE in {__name__}, "
            "with its EventType or None."
        )


class Seat(models.TextChoices):
    """A change names a seat and not a player, so that no id outlives its player's erasure."""

    OWNER = "owner"
    GUEST = "guest"


class Change(NamedTuple):
    """What happened to a game, and who did it."""

    type: ChangeType | None
    by: Seat | None = None
