from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import models

# A gap in which no move could be committed is an outage once it is longer than this.
OUTAGE_AFTER = timedelta(seconds=10)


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
        """Includes one that is only just over, which no job has recorded yet."""
        if now - self.beat_at > OUTAGE_AFTER:
            return [*self.outages, Outage(self.beat_at, now)]
        return self.outages
