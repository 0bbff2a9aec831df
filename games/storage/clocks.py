"""Time in which nobody could move is charged to nobody.

While a clock runs, every process that serves requests writes a heartbeat, so a gap in it is an
outage. A clock that has not been set since an outage is still owed the time. Whoever reads the game
first gives the time back, so nothing has to wait until every clock has been seen to.
"""

from datetime import datetime
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from games import scheduling
from games.models import OUTAGE_AFTER, Game, Outage, prepared, true_deadline
from games.models.game_queries import HAS_RUNNING_CLOCK


def extend_or_time_out(game: Game) -> None:
    """Commits the time that an outage took from the game's clock, or else a timeout that is due."""
    if game.deadline is None:
        return
    now = timezone.now()
    is_overdue = game.deadline <= now
    may_be_owed_time = true_deadline(game, now) != game.deadline
    if not (is_overdue or may_be_owed_time):
        return

    # A GET request can come here too. `backlog_step` keeps that request from delaying other reads
    # while it waits for the write lock.
    with scheduling.scheduler.backlog_step():
        writable_at = wait_until_writable()
        # The deadline is worked out again, since that wait may itself have been an outage.
        deadline = true_deadline(game, writable_at)
        if deadline != game.deadline:
            game.extend_clock(deadline, at=writable_at)
            game.save()
        elif is_overdue:
            game.time_out()
            game.save()


def owed_time_for(outage: Outage) -> Q:
    """Matches the games whose clocks ran through this outage, and have not been extended."""
    return HAS_RUNNING_CLOCK & Q(clock_set_at__lt=outage.ended_at - OUTAGE_AFTER)


def wait_until_writable() -> datetime:
    """Waits as a move would, and returns the time. Time spent locked out is an outage too."""
    prepared.update(Game, {"id": UUID(int=0)}, {"version": 0})  # This matches no game.
    return timezone.now()
