"""The heartbeat, whose gaps are outages, and what an outage does to a game's deadline."""

import math
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, NamedTuple

from django.db import models

from games.models import prepared

if TYPE_CHECKING:
    from games.models import Game

# A gap in which no move could be committed is an outage once it is longer than this.
OUTAGE_AFTER = timedelta(seconds=3)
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

    def true_outages(self, now: datetime) -> list[Outage]:
        """Returns the stored outages, without any that an instance with a fast clock has dated."""
        return [outage for outage in self.outages if not is_in_future(outage.ended_at, now)]

    def last_true_beat(self, now: datetime) -> datetime:
        """Returns `beat_at`, unless that is in the future, where nobody believes it.

        Such a beat seemed to its writer to end an outage, which began at the true beat before it.
        """
        if not is_in_future(self.beat_at, now):
            return self.beat_at
        false_outages = [one for one in self.outages if is_in_future(one.ended_at, now)]
        return min([now, *(outage.began_at for outage in false_outages)])

    def outages_until(self, now: datetime) -> list[Outage]:
        """Returns the stored outages, and the gap since the last beat if that is one too."""
        last_beat_at = self.last_true_beat(now)
        if now - last_beat_at > OUTAGE_AFTER:
            return [*self.true_outages(now), Outage(last_beat_at, now)]
        return self.true_outages(now)


class Hold(models.Model):
    """A lock has kept one game from being written. Its clock stands still until it can be again."""

    # This is no foreign key, because checking one would wait for the very same lock.
    game_id = models.UUIDField()
    # A later version shows that the game could be written, and the Hold then counts for nothing.
    version = models.PositiveIntegerField()
    began_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Hold of game {self.game_id}"


def is_in_future(time: datetime, now: datetime) -> bool:
    """Whether the time is further ahead than the clocks of two instances may differ."""
    return time - now > OUTAGE_AFTER


def read_heartbeat() -> Heartbeat | None:
    """Returns None if no server has ever run on this database."""
    return prepared.get(Heartbeat, id=Heartbeat.ID)


def true_deadline(
    game: "Game", now: datetime, held_since: datetime | None = None
) -> datetime | None:
    """Returns the game's deadline, once it has been given back the time that outages took.

    The clock stands still through each outage, and has at least LEAST_TIME_LEFT afterwards.
    `held_since` adds an outage of this game alone, which lasts until now.
    """
    if game.deadline is None or now - game.clock_set_at <= OUTAGE_AFTER:
        return game.deadline
    heartbeat = read_heartbeat()
    outages = heartbeat.outages_until(now) if heartbeat else []
    if held_since:
        # A timeout finds the lock just after the deadline, so the lock is taken to be that old.
        outages.append(Outage(min(held_since, game.deadline), now))

    deadline = game.deadline
    counted_until = game.clock_set_at  # No time is given back twice, even where outages overlap.
    for outage in sorted(outages):
        began_at = max(outage.began_at, counted_until)
        ran_through_it = outage.ended_at - began_at > OUTAGE_AFTER and deadline >= began_at
        if ran_through_it:
            deadline = outage.ended_at + max(deadline - began_at, LEAST_TIME_LEFT)
            counted_until = outage.ended_at
    if deadline == game.deadline:
        return deadline
    # The player may learn of the extension only now, so the least time left counts from now.
    deadline = max(deadline, now + LEAST_TIME_LEFT)
    return rounded_up(deadline)


def rounded_up(deadline: datetime) -> datetime:
    """The API shows whole seconds, so every deadline that the service sets falls on one."""
    return datetime.fromtimestamp(math.ceil(deadline.timestamp()), UTC)
