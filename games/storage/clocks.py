"""Time in which nobody could move is charged to nobody.

While a clock runs, every process that serves requests writes a heartbeat, so a gap in it is an
outage. A game that has not been written since an outage is still owed the time. Whoever reads it
first gives the time back, so nothing has to wait until every clock has been seen to.
"""

import math
from datetime import UTC, datetime, timedelta
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from games.models import OUTAGE_AFTER, Game, Heartbeat, Outage, prepared

LEAST_TIME_LEFT = timedelta(seconds=10)
RUNNING = Q(deadline__isnull=False)


def read_heartbeat() -> Heartbeat | None:
    """Returns None if no server has ever run on this database."""
    return prepared.get(Heartbeat, id=Heartbeat.ID)


def owed_time_for(outage: Outage) -> Q:
    """Matches the games whose clocks ran through this outage, and have not been extended."""
    return RUNNING & Q(updated_at__lt=outage.ended_at - OUTAGE_AFTER)


def true_deadline(game: Game, now: datetime) -> datetime | None:
    """The game's deadline, once it has been given back the time that outages took from it."""
    # The game's own last change shows that the service was up then.
    if game.deadline is None or now - game.updated_at <= OUTAGE_AFTER:
        return game.deadline
    heartbeat = read_heartbeat()
    if heartbeat is None:
        return game.deadline

    deadline = game.deadline
    for outage in heartbeat.outages_until(now):
        began_at = max(outage.began_at, game.updated_at)
        ran_through_it = outage.ended_at - began_at > OUTAGE_AFTER and deadline > began_at
        if ran_through_it:
            deadline = outage.ended_at + max(deadline - began_at, LEAST_TIME_LEFT)
    if deadline == game.deadline:
        return deadline
    # The player may hear of it only now. It is rounded up, because the API shows whole seconds.
    deadline = max(deadline, now + LEAST_TIME_LEFT)
    return datetime.fromtimestamp(math.ceil(deadline.timestamp()), UTC)


def time_when_writable() -> datetime:
    """Waits as a move would, and returns the time. Time spent locked out is an outage too."""
    prepared.update(Game, {"id": UUID(int=0)}, {"version": 0})  # This matches no game.
    return timezone.now()
