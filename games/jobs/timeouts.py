"""Ends overdue rounds, and extends clocks after an outage, before any player asks."""

from contextlib import suppress

from django.db import OperationalError, connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games import scheduling
from games.models import OUTAGE_AFTER, Game, Hold, StaleGame, read_heartbeat
from games.storage import clocks
from noughts_api.outages import is_outage

BATCH = 100


def commit_due() -> int:
    """Times out or extends a batch of clocks, and returns how many."""
    _end_holds()
    due = Game.objects.filter(_is_due()).exclude(id__in=Hold.objects.values("game_id"))
    committed = 0
    failure = None
    locked = []
    for game in list(due.order_by("deadline")[:BATCH]):
        try:
            if _commit_unless_locked(game, due):
                committed += 1
            else:
                locked.append(game.id)
        except Exception as error:
            if connection.vendor == "sqlite" and is_outage(error):
                raise  # SQLite has one lock, so the other games would fail too.
            failure = error  # One game's trouble must not hold up the rest.
    # Another job has usually ended these by now. Waiting for one that is left shows if it is held.
    for game in due.filter(id__in=locked, deadline__gte=timezone.now() - OUTAGE_AFTER):
        with suppress(StaleGame):
            clocks.extend_or_time_out(game)
    if failure:
        raise failure
    return committed


def _commit_unless_locked(game: Game, due: QuerySet[Game]) -> bool:
    """Returns False if somebody else has the game locked, or has seen to it since it was listed."""
    with scheduling.scheduler.backlog_step(), clocks.noting_any_hold(game), transaction.atomic():
        still_due = due.filter(id=game.id, version=game.version)
        if not still_due.select_for_update(skip_locked=True).exists():
            return False
        clocks.commit_clock(game)
    return True


def _end_holds() -> None:
    """Gives each game that was held up its time back, if it can be written again."""
    for hold in Hold.objects.filter(began_at__lt=timezone.now() - OUTAGE_AFTER):
        with suppress(OperationalError, StaleGame):  # It is tried again in the next pass.
            game = Game.objects.with_running_clock().filter(id=hold.game_id).first()
            if game:
                clocks.commit_clock(game)
            hold.delete()


def _is_due() -> Q:
    """Matches the games whose time has run out, or whose clocks are owed time for an outage."""
    heartbeat = read_heartbeat()
    now = timezone.now()
    if heartbeat is None:
        return Q(deadline__lte=now)
    # `noughts worker` may be running while the servers are not, so only the heartbeat shows that a
    # player could have moved until their deadline.
    is_due = Q(deadline__lte=min(heartbeat.last_true_beat(now), now))
    outages = heartbeat.true_outages(now)
    if outages:
        is_due |= clocks.owed_time_for(outages[-1])
    return is_due
