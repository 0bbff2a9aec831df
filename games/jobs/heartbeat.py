"""Records that this process can commit moves, and any outage since one last could."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Game, Heartbeat, Outage, prepared, read_heartbeat
from games.models.heartbeat import is_in_future
from games.storage import clocks

EVERY = timedelta(seconds=0.5)
# A move that was frozen half-way may still be written after an outage, and be owed time for it.
KEEP_OUTAGES_FOR = timedelta(minutes=1)


def beat() -> int:
    """Writes the time to the heartbeat at least once a second, while any clock is running.

    A long gap since the last beat is stored as an outage. Returns 0, as it never leaves a backlog.
    """
    heartbeat = read_heartbeat()
    if heartbeat is None:
        # This is written once in a database's life, so that even its first clock is protected.
        Heartbeat.objects.bulk_create([Heartbeat(beat_at=timezone.now())], ignore_conflicts=True)
        return 0
    last_beat_at = heartbeat.beat_at
    if not _is_beat_due(last_beat_at):
        return 0

    now = clocks.wait_until_writable()
    heartbeat.outages = [one for one in heartbeat.outages_until(now) if _may_be_needed(one)]
    # There is no transaction, since an instance that froze inside it would lock the others out. If
    # another instance has written the heartbeat meanwhile, this update matches no row.
    prepared.update(
        Heartbeat,
        where={"id": heartbeat.id, "beat_at": last_beat_at},
        values={"beat_at": now, "outage_times": heartbeat.outage_times},
    )
    return 0


def _is_beat_due(last_beat_at: datetime) -> bool:
    now = timezone.now()
    if is_in_future(last_beat_at, now):
        return True  # It is put right at once, even if no clock is running.
    return now - last_beat_at >= EVERY and Game.objects.with_running_clock().exists()


def _may_be_needed(outage: Outage) -> bool:
    """Returns whether any clock could still be owed time for this outage."""
    if timezone.now() - outage.ended_at < KEEP_OUTAGES_FOR:
        return True
    return Game.objects.filter(clocks.owed_time_for(outage)).exists()
