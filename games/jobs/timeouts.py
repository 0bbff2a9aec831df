"""Ends the rounds whose clocks have run out, without waiting for a player to ask."""

from django.db import connection, transaction
from django.utils import timezone

from games.models import Game
from games.storage import store
from noughts_api.outages import is_outage

BATCH = 100


def commit_due() -> int:
    """Ends a batch of overdue rounds, and returns how many."""
    due = Game.objects.filter(deadline__lte=timezone.now())
    committed = 0
    failure = None
    for game_id in list(due.order_by("deadline").values_list("id", flat=True)[:BATCH]):
        try:
            with transaction.atomic():
                # A locked game is somebody else's to end.
                if due.filter(id=game_id).select_for_update(skip_locked=True).exists():
                    store.get_and_commit_timeout(id=game_id)
                    committed += 1
        except Exception as error:
            if connection.vendor == "sqlite" and is_outage(error):
                raise  # SQLite has one lock, so the other games would fail too.
            failure = error  # One game's trouble must not hold up the rest.
    if failure:
        raise failure
    return committed
