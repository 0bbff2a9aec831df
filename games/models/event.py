from datetime import datetime, timedelta
from uuid import uuid4

from django.db import models
from django.utils import timezone

from games.models.player import MAX_ACCOUNT_ID_LENGTH, Player


class EventType(models.TextChoices):
    CHALLENGE_RECEIVED = "challenge.received"
    GAME_STARTED = "game.started"
    GAME_REMOVED = "game.removed"
    TURN_STARTED = "turn.started"
    TURN_EXPIRING = "turn.expiring"
    REMATCH_OFFERED = "rematch.offered"
    REMATCH_DECLINED = "rematch.declined"
    ROUND_ENDED = "round.ended"
    PLAYER_ERASED = "player.erased"


class RemovalReason(models.TextChoices):
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"


# These ask a player to act, so a later change can put them out of date.
SUPERSEDABLE_TYPES = (
    EventType.CHALLENGE_RECEIVED,
    EventType.TURN_STARTED,
    EventType.TURN_EXPIRING,
    EventType.REMATCH_OFFERED,
)
SHORTEST_CLOCK_TO_WARN_OF = timedelta(hours=1)


def time_to_warn(deadline: datetime | None, turn_seconds: int | None) -> datetime | None:
    """When `turn.expiring` is due. Returns None if the clock is not running, or is too short."""
    clock = timedelta(seconds=turn_seconds or 0)
    if deadline is None or clock < SHORTEST_CLOCK_TO_WARN_OF:
        return None
    return deadline - clock / 4


class Event(models.Model):
    """A webhook that has yet to be delivered: a row of the outbox."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    type = models.CharField(max_length=32, choices=EventType)
    # Names are read as the event is sent, so that none outlives its player here.
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    opponent = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")

    # These are as they were at the event. The game's id is no foreign key, so that it outlives it.
    game_id = models.UUIDField(null=True, blank=True)
    version = models.PositiveIntegerField(null=True, blank=True)
    variant = models.CharField(max_length=32, null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True)
    outcome = models.CharField(max_length=16, null=True, blank=True)
    ending = models.CharField(max_length=16, null=True, blank=True)
    rating_change = models.SmallIntegerField(null=True, blank=True)
    reason = models.CharField(max_length=16, null=True, blank=True, choices=RemovalReason)

    # Only `player.erased` has these, in place of a player.
    erased_player_id = models.UUIDField(null=True, blank=True)
    account_id = models.CharField(max_length=MAX_ACCOUNT_ID_LENGTH, null=True, blank=True)
    account_provider = models.CharField(max_length=64, null=True, blank=True)

    # `turn.expiring` is stored when its turn starts, with this and `next_try_at` in the future.
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    next_try_at = models.DateTimeField(default=timezone.now, db_index=True)
    failures = models.PositiveIntegerField(default=0)
    last_error = models.CharField(max_length=200, blank=True)

    class Meta:
        verbose_name = "failing webhook"  # The admin lists no others.

    def __str__(self) -> str:
        return f"Event {self.id}"
