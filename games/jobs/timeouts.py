"""Ends overdue rounds, and extends clocks after an outage, before any player asks."""

from django.db import connection, transaction
from django.db.models import Q
from django.utils import timezone

from games.models import Game, read_heartbeat
from games.storage import clocks
from noughts_api.outages import is_outage

BATCH = 100


def commit_due() -> int:
    """Times out or extends a batch of clocks, and returns how many."""
    due = Game.objects.filter(_is_due())
    committed = 0
    failure = None
    for game_id in list(due.order_by("deadline").values_list("id", flat=True)[:BATCH]):
        try:
            with transaction.atomic():
                # A locked game is somebody else's to end.
                game = due.filter(id=game_id).select_for_update(skip_locked=True).first()
                if game:
                    clocks.extend_or_time_out(game)
                    committed += 1
        except Exception as error:
            if connection.vendor == "sqlite" and is_outage(error):
                raise  # SQLite has one lock, so the other games would fail too.
            failure = error  # One game's trouble must not hold up the rest.
    if failure:
        raise failure
    return committed


def _is_due() -> Q:
    """Matches the games whose time has run out, or whose clocks are owed time for an outage."""
    heartbeat = read_heartbeat()
    if heartbeat is None:
        return Q(deadline__lte=timezone.now())
    # `noughts worker` may be running while the servers are not, so only the heartbeat shows that a
    # player could have moved until their deadline.
    is_due = Q(deadline__lte=min(heartbeat.beat_at, timezone.now()))
    if heartbeat.outages:
        is_due |= clocks.owed_time_for(heartbeat.outages[-1])
    return is_due
