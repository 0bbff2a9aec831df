"""Time in which nobody could move is charged to nobody.

While a clock runs, every process that serves requests writes a heartbeat, so a gap in it is an
outage. A clock that has not been set since an outage is still owed the time. Whoever reads the game
first gives the time back, so nothing has to wait until every clock has been seen to.
"""

from datetime import datetime
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from games.models import OUTAGE_AFTER, Game, Outage, prepared

RUNNING = Q(deadline__isnull=False)


def owed_time_for(outage: Outage) -> Q:
    """Matches the games whose clocks ran through this outage, and have not been extended."""
    return RUNNING & Q(clock_set_at__lt=outage.ended_at - OUTAGE_AFTER)


def time_when_writable() -> datetime:
    """Waits as a move would, and returns the time. Time spent locked out is an outage too."""
    prepared.update(Game, {"id": UUID(int=0)}, {"version": 0})  # This matches no game.
    return timezone.now()
