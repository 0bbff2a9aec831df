"""The heartbeat, whose gaps are outages, and what an outage does to a game's deadline."""

import math
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, NamedTuple

from django.db import models

from games.models import prepared

if TYPE_CHECKING:
    from games.models import Game

# A gap in which no move could be committed is an outage once it is longer than this.
OUTAGE_AFTER = timedelta(seconds=10)
LEAST_TIME_LEFT = timedelta(seconds=10)


class Outage(NamedTuple):
    began_at: datetime
    ended_at: datetime


class Heartbeat(models.Model):
    """When a move could last have been committed. There is one row, which all instances share."""

    ID = 1

    id = models.PositiveSmallIntegerField(primary_key=True, default=ID)
    beat_at = models.DateTimeField()
    # The outages for which a clock may still be owed time, oldest first, as pairs of ISO times.
    outage_times = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return f"Heartbeat at {self.beat_at}"

    @property
    def outages(self) -> list[Outage]:
        return [Outage(*map(datetime.fromisoformat, pair)) for pair in self.outage_times]

    @outages.setter
    def outages(self, outages: list[Outage]) -> None:
        self.outage_times = [[time.isoformat() for time in outage] for outage in outages]

    def outages_until(self, now: datetime) -> list[Outage]:
        """Returns the stored outages, and the gap since the last beat if that is one too."""
        if now - self.beat_at > OUTAGE_AFTER:
            return [*self.outages, Outage(self.beat_at, now)]
        return self.outages


def read_heartbeat() -> Heartbeat | None:
    """Returns None if no server has ever run on this database."""
    return prepared.get(Heartbeat, id=Heartbeat.ID)


def true_deadline(game: "Game", now: datetime) -> datetime | None:
    """Returns the game's deadline, once it has been given back the time that outages took.

    The clock stands still through each outage, and has at least LEAST_TIME_LEFT afterwards.
    """
    if game.deadline is None or now - game.clock_set_at <= OUTAGE_AFTER:
        return game.deadline
    heartbeat = read_heartbeat()
    if heartbeat is None:
        return game.deadline

    deadline = game.deadline
    for outage in heartbeat.outages_until(now):
        began_at = max(outage.began_at, game.clock_set_at)
        ran_through_it = outage.ended_at - began_at > OUTAGE_AFTER and deadline > began_at
        if ran_through_it:
            deadline = outage.ended_at + max(deadline - began_at, LEAST_TIME_LEFT)
    if deadline == game.deadline:
        return deadline
    # The player may learn of the extension only now, so the least time left counts from now.
    deadline = max(deadline, now + LEAST_TIME_LEFT)
    return rounded_up(deadline)


def rounded_up(deadline: datetime) -> datetime:
    """The API shows whole seconds, so every deadline that the service sets falls on one."""
    return datetime.fromtimestamp(math.ceil(deadline.timestamp()), UTC)
