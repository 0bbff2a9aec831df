"""What is counted against a player's limits. It is stored, so a limit holds across instances."""

from datetime import datetime, timedelta
from typing import Any, Self

from django.db import models
from django.utils import timezone

from games.models.player import Player

LONGEST_PERIOD = timedelta(days=1)  # No limit can count a charge that is older than this.


class ChargeQuerySet(models.QuerySet[Any]):
    def reaching(self, limit: Any) -> Self:
        """Returns a query for the charge that reaches this rate. It is empty below the limit.

        With a limit of 5 an hour, that is the fifth latest charge of the last hour.
        """
        if limit is None:
            return self.none()
        recent = self.filter(created_at__gt=timezone.now() - timedelta(seconds=limit.seconds))
        return recent.order_by("-created_at")[limit.requests - 1 : limit.requests]

    def barred_until(self, limit: Any) -> datetime | None:
        """Returns when these charges will fall below the limit, or None if they are below it."""
        charge = self.reaching(limit).first()
        if charge is None:
            return None
        charged_at: datetime = charge.created_at
        return charged_at + timedelta(seconds=limit.seconds)

    def expired(self) -> Self:
        return self.filter(created_at__lt=timezone.now() - LONGEST_PERIOD)


class Charge(models.Model):
    created_at = models.DateTimeField(default=timezone.now)

    objects = ChargeQuerySet.as_manager()

    class Meta:
        abstract = True


class AbortCharge(Charge):
    """One aborted round that counts toward a player's NOUGHTS_ABORT_LIMIT."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="abort_charges")

    def __str__(self) -> str:
        return f"Abort by player {self.player_id}"


class ChallengeCharge(Charge):
    """One challenge or offer of a rematch that counts toward NOUGHTS_CHALLENGE_LIMIT."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    opponent = models.ForeignKey(Player, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Challenge by player {self.player_id}"
