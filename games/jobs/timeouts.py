"""Ends overdue rounds, and extends clocks after an outage, before any player asks."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import OperationalError, connection, transaction
from django.db.models import Q
from django.utils import timezone

from games import scheduling
from games.models import OUTAGE_AFTER, Game, Hold, StaleGame, prepared, read_heartbeat
from games.storage import clocks
from noughts_api.outages import is_outage

BATCH = 100
# The job hardly waits for a locked row. It must come to every other game soon after its deadline,
# to see whether that one is held up too.
WAIT_FOR_ROWS = timedelta(seconds=0.1)
WAIT_WHILE_HELD = timedelta(seconds=0.02)


def commit_due() -> int:
    """Times out or extends a batch of clocks, and returns how many."""
    began_at = timezone.now()
    _retry_held_games()
    due = Game.objects.filter(_is_due()).exclude(id__in=Hold.objects.values("game_id"))
    committed = 0
    skipped = []
    failure = None
    for game in list(due.order_by("deadline")[:BATCH]):
        try:
            if _commit_unless_locked(game, began_at):
                committed += 1
            else:
                skipped.append(game.id)
        except Exception as error:
            if connection.vendor == "sqlite" and is_outage(error):
                raise  # SQLite has one lock, so the other games would fail too.
            failure = error  # One game's trouble must not hold up the rest.
    # Another worker has seen to most of these by now. Any that is still due may be held up.
    for game in due.filter(id__in=skipped):
        clocks.store_hold(game, began_at)
    if failure:
        raise failure
    return committed


def _commit_unless_locked(game: Game, began_at: datetime) -> bool:
    """Returns False if somebody else has the game locked, or has seen to it since it was listed."""
    if prepared.get(Game, id=game.id, version=game.version) is None:
        return False  # Every worker lists the same games, and this check needs no lock.
    as_listed = Game.objects.filter(id=game.id, version=game.version)
    with (
        scheduling.scheduler.backlog_step(),
        clocks.noting_any_hold(game, since=began_at),
        transaction.atomic(),
    ):
        if as_listed.select_for_update(skip_locked=True).exists():
            clocks.commit_clock(game, wait_for_rows=WAIT_FOR_ROWS)
            return True
    return False


def _retry_held_games() -> None:
    """Sees to the clock of each game that a lock held up, if the game can be written again."""
    for hold in Hold.objects.all():
        has_lasted = timezone.now() - hold.began_at > OUTAGE_AFTER
        with suppress(OperationalError, StaleGame):  # It is tried again in the next pass.
            game = Game.objects.with_running_clock().filter(id=hold.game_id).first()
            if game:
                clocks.commit_clock(game, wait_for_rows=WAIT_WHILE_HELD)
            if has_lasted or game is None:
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
