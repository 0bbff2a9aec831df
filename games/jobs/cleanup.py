"""Deletes what has expired, and what nobody can see any more. History is left to `prune`."""

from datetime import timedelta
from typing import Any

from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.models import AbortCharge, ChallengeCharge, Game, IdempotencyKey, LinkCode

KEEP_SIGN_INS = timedelta(days=90)

# One transaction deletes this many games, or this many rows of another kind. They are few enough
# that no move waits long for the lock.
GAMES_BATCH = 10
ROWS_BATCH = 200


def expired_rows() -> dict[str, QuerySet[Any]]:
    """Returns each kind of row that has expired, apart from games, by its label in a report."""
    now = timezone.now()
    long_ago = now - KEEP_SIGN_INS
    return {
        "expired link codes": LinkCode.objects.filter(expires_at__lte=now),
        "old idempotency keys": IdempotencyKey.objects.filter(IdempotencyKey.where_expired()),
        "old aborts": AbortCharge.objects.expired(),
        "old counts of challenges": ChallengeCharge.objects.expired(),
        "expired admin sessions": Session.objects.filter(expire_date__lt=now),
        "old staff sign-ins": AccessLog.objects.filter(attempt_time__lt=long_ago),
        "old failed sign-ins": AccessFailureLog.objects.filter(attempt_time__lt=long_ago),
        "old lockouts": AccessAttempt.objects.filter(attempt_time__lt=long_ago),
    }


def delete_expired_games() -> bool:
    """The job for games that have stopped waiting for a player. Their players' feeds are told."""
    # The latest searches go first, and then the latest invites, so that a backlog of old ones
    # delays nobody's news. SQLite reads that order from the index `game_expiry`.
    games = Game.objects.expired().order_by(F("lapses_at").desc(nulls_last=True), "-created_at")
    return _delete_batch(games, GAMES_BATCH)


def delete_expired_rows() -> bool:
    """The job for all else that has expired."""
    full_batches = [_delete_batch(rows, ROWS_BATCH) for rows in expired_rows().values()]
    return any(full_batches)


def _delete_batch(rows: QuerySet[Any], size: int) -> bool:
    """Deletes up to `size` of the rows. Returns True if the batch was full, so more may be left."""
    if not rows.exists():  # This check needs no write lock.
        return False
    with transaction.atomic():
        # A locked row is in use, and may be about to be renewed.
        ids = list(rows.select_for_update(skip_locked=True).values_list("pk", flat=True)[:size])
        rows.model.objects.filter(pk__in=ids).delete()
    return len(ids) == size
