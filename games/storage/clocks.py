"""A player never loses on time because the service could not take their move.

While a clock runs, every process that serves requests writes a heartbeat, so a gap in it is an
outage. A clock that has not been set since an outage is still owed the time. Whoever reads the game
first gives the time back, so nothing has to wait until every clock has been seen to.

A locked row holds up only some games, and stops no heartbeat. So a move or a timeout that fails on
such a lock stores a Hold, which is an outage for that one game.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import DatabaseError, OperationalError, connection, transaction
from django.db.models import Q
from django.utils import timezone

from games import scheduling
from games.models import (
    OUTAGE_AFTER,
    Event,
    Feed,
    Game,
    Hold,
    IdempotencyKey,
    Outage,
    Player,
    StaleGame,
    Token,
    prepared,
    true_deadline,
)
from games.models.game_queries import HAS_RUNNING_CLOCK


def extend_or_time_out(game: Game) -> None:
    """Commits the time that an outage took from the game's clock, or else a timeout that is due."""
    if game.deadline is None:
        return
    now = timezone.now()
    if game.deadline <= now or true_deadline(game, now) != game.deadline:
        # A GET request can come here too. `backlog_step` keeps that request from delaying other
        # reads while it waits for the write lock.
        with scheduling.scheduler.backlog_step(), noting_any_hold(game):
            commit_clock(game)


def commit_clock(game: Game, *, wait_for_rows: timedelta = OUTAGE_AFTER) -> None:
    """As `extend_or_time_out`, but it also extends a clock that is held up and has time left."""
    held_since = _held_since(game)
    if held_since and timezone.now() - held_since > OUTAGE_AFTER:
        with _waiting_at_most(wait_for_rows):
            _require_lock_is_over(game)
    else:
        held_since = None  # A lock that is so brief is no outage.
    writable_at = wait_until_writable()
    # The deadline is worked out only now, since that wait may itself have been an outage.
    deadline = true_deadline(game, writable_at, held_since=held_since)
    if deadline != game.deadline:
        game.extend_clock(deadline, at=writable_at)
    elif deadline and deadline <= writable_at:
        game.time_out()
    else:
        return
    with _waiting_at_most(wait_for_rows):
        game.save()


def _require_lock_is_over(game: Game) -> None:
    """Raises OperationalError if a move could still not be written, even one that ends the round.

    A timeout writes all that such a move does, so one is saved and then rolled back.
    """
    trial = Game.objects.filter(id=game.id, version=game.version).first()
    if trial is None:
        raise StaleGame(game)
    trial.time_out()
    with transaction.atomic():
        trial.save()
        transaction.set_rollback(True)


@contextmanager
def noting_any_hold(game: Game, *, since: datetime | None = None) -> Iterator[None]:
    """Encloses a write to the game, and stores a Hold if the database does not take it in time.

    Use it outside the write's transaction, which would take the Hold with it. `since` is when the
    caller set out to write, if other locked games may have kept it from this one.
    """
    began_at = timezone.now()
    try:
        yield
    except OperationalError:
        store_hold(game.as_stored(), since or began_at)
        raise
    # A move that had to wait has set the next player's clock going before they could see it.
    began_at = max(began_at, game.clock_set_at)
    if timezone.now() - began_at > OUTAGE_AFTER:
        store_hold(game, began_at)


def store_hold(game: Game, began_at: datetime) -> None:
    """Stores nothing if an earlier Hold stands, or if the time ran out well before the lock."""
    if not (_has_row_locks() and game.deadline and began_at <= game.deadline + OUTAGE_AFTER):
        return
    with suppress(DatabaseError):  # If nothing at all can be written, the heartbeat has a gap.
        held_since = _held_since(game)
        if held_since is None or began_at < held_since:
            Hold.objects.create(game_id=game.id, version=game.version, began_at=began_at)


def _held_since(game: Game) -> datetime | None:
    """Returns when a lock began to hold up this version of the game, or None if none has."""
    if not _has_row_locks():
        return None
    holds = Hold.objects.filter(game_id=game.id, version=game.version)
    return holds.order_by("began_at").values_list("began_at", flat=True).first()


def _has_row_locks() -> bool:
    """SQLite has one lock for all writers, so whatever holds up a game stops the heartbeat too."""
    return connection.vendor == "postgresql"


def _waiting_at_most(time: timedelta) -> AbstractContextManager[object]:
    # Only our PostgreSQL backend has this.
    limit = getattr(connection, "waiting_for_locks_at_most", nullcontext)
    return limit(time.total_seconds())


def owed_time_for(outage: Outage) -> Q:
    """Matches the games whose clocks ran through this outage, and have not been extended."""
    return HAS_RUNNING_CLOCK & Q(clock_set_at__lt=outage.ended_at - OUTAGE_AFTER)


def wait_until_writable() -> datetime:
    """Waits as any move would, and returns the time. Time spent locked out is an outage too."""
    if _has_row_locks():
        models: list[Any] = [Token, Player, IdempotencyKey, Game, Feed]
        if settings.WEBHOOK_URL:
            models.append(Event)
        tables = ", ".join(model._meta.db_table for model in models)
        with transaction.atomic(savepoint=False), connection.cursor() as cursor:
            # Every write takes this mode, so it waits for just the table locks that a write would.
            cursor.execute(f"LOCK TABLE {tables} IN ROW EXCLUSIVE MODE")
    else:
        prepared.update(Game, {"id": UUID(int=0)}, {"version": 0})  # This matches no game.
    return timezone.now()
