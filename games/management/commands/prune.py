from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games import players
from games.jobs import cleanup, timeouts, webhooks
from games.management import database
from games.models import DataEntry, Game, Player, Rating, Report, Round, Score
from games.models.game_queries import HAS_RUNNING_CLOCK, IS_SEARCH
from games.players import erasure
from noughts_api import migrations_state

IDLE = timedelta(days=30)
KEEP_CLOSED_REPORTS = timedelta(days=90)
BATCH = 100  # The rows in a transaction are few enough that no move waits long for the lock.


def days(text: str) -> timedelta:
    if not (text.isdecimal() and 1 <= int(text) <= 36_500):
        raise ArgumentTypeError("use a whole number of days from 1 to 36500")
    return timedelta(days=int(text))


class Command(BaseCommand):
    help = (
        "Remove all that has expired, reports closed 90 days ago and, after 30 idle "
        "days, games with no finished round and guests with no games, scores, rating, data or "
        "account. Safe while the server is running."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="count, but remove nothing")
        parser.add_argument(
            "--history-older-than",
            type=days,
            metavar="DAYS",
            help="also remove rounds finished, and scores last changed, over DAYS days ago",
        )

    def handle(
        self, *, dry_run: bool, history_older_than: timedelta | None, **options: Any
    ) -> None:
        migrations_state.refuse_newer_database()
        self.stdout.write(database.summary())
        count = Player.objects.being_erased().count() if dry_run else erasure.finish_all()
        self.report("players who had been erased", count, dry_run=dry_run)
        for name, rows in stale_rows(history_older_than).items():
            count = rows.count() if dry_run else sum(remove(rows))
            self.report(name, count, dry_run=dry_run)
        if not dry_run:
            # Where no jobs run, a round that both players left has nobody else to end it.
            while timeouts.commit_due():
                pass

    def report(self, name: str, count: int, *, dry_run: bool) -> None:
        self.stdout.write(f"{'Would remove' if dry_run else 'Removed'} {name}: {count}")


def stale_rows(history_age: timedelta | None) -> dict[str, QuerySet[Any]]:
    """Returns the rows to remove, by their label in the report, in order of removal.

    Each query treats the rows of earlier ones as gone, so that a dry run counts what a real one
    removes. If `history_age` is None, the queries for rounds and scores are empty.
    """
    now = timezone.now()
    never = Q(pk__in=[])
    old_round = Q(finished_at__lt=now - history_age) if history_age else never
    old_score = Q(updated_at__lt=now - history_age) if history_age else never
    expired = Game.where_expired()

    kept_rounds = Round.objects.exclude(old_round).filter(game=OuterRef("id"))
    idle = Q(~Exists(kept_rounds), updated_at__lt=now - IDLE)
    idle &= ~HAS_RUNNING_CLOCK & ~IS_SEARCH & ~expired
    kept_games = Game.objects.exclude(idle | expired)
    kept_scores = Score.objects.exclude(old_score).exclude(wins=0, losses=0, draws=0)
    open_reports = Report.objects.filter(closed_at=None)
    return {
        "expired invites": Game.objects.expired(),
        **cleanup.expired_rows(),
        "closed reports": Report.objects.filter(closed_at__lt=now - KEEP_CLOSED_REPORTS),
        "old webhook events": webhooks.expired_events(),
        "rounds": Round.objects.filter(old_round),
        "scores": Score.objects.filter(old_score),
        "idle games": Game.objects.filter(idle),
        "idle guests": Player.objects.filter(
            ~Exists(kept_games.filter(owner=OuterRef("id"))),
            ~Exists(kept_games.filter(guest=OuterRef("id"))),
            ~Exists(kept_scores.filter(player=OuterRef("id"))),
            ~Exists(Rating.objects.filter(player=OuterRef("id"))),
            ~Exists(DataEntry.objects.filter(player=OuterRef("id"))),
            ~Exists(open_reports.filter(player=OuterRef("id"))),
            ~Exists(open_reports.filter(reporter=OuterRef("id"))),
            account_id=None,
            suspended=False,
            seen_at__lt=now - IDLE,
        ),
    }


def remove(rows: QuerySet[Any]) -> Iterator[int]:
    """Remove the rows a batch at a time, and yield the size of each."""
    ids = rows.order_by("pk").values_list("pk", flat=True)
    candidates = list(ids[:BATCH])
    while candidates:
        with transaction.atomic():
            # The filter of `rows` is run again under the lock, because a player may have come back.
            still_stale = rows.filter(pk__in=candidates)
            batch = list(still_stale.select_for_update(skip_locked=True))
            if rows.model is Player:
                for player in batch:
                    players.delete(player=player)
            else:
                rows.model.objects.filter(pk__in=[row.pk for row in batch]).delete()
        yield len(batch)
        candidates = list(ids.filter(pk__gt=candidates[-1])[:BATCH])
