"""Ends the rounds whose clocks have run out, without waiting for a player to ask."""

from django.db import OperationalError, connection, transaction
from django.utils import timezone

from games.models import Game
from games.storage import store

BATCH = 100


def commit_due() -> int:
    due = Game.objects.filter(deadline__lte=timezone.now())
    committed, failure = 0, None
    for game_id in list(due.order_by("deadline").values_list("id", flat=True)[:BATCH]):
        try:
            with transaction.atomic():
                # A locked game is somebody else's to end.
                if due.filter(id=game_id).select_for_update(skip_locked=True).exists():
                    store.get_and_commit_timeout(id=game_id)
                    committed += 1
        except Exception as error:
            if connection.vendor == "sqlite" and isinstance(error, OperationalError):
                raise  # its one lock would stop the rest too
            failure = error  # one game's trouble must not hold up the rest
    if failure:
        raise failure
    return committed
