"""Erasing a player, which leaves each opponent their rounds and their score."""

import time
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet

from games import play
from games.models import Block, Event, Game, ModerationEntry, Player, Report, Round, Status
from games.models.saving import outbox
from games.refusals import Refusal
from games.storage import store
from noughts_api import gates

# One transaction erases this many games, and this many rows of any other kind. They are few
# enough that no move waits long for the lock.
BATCH = 20
ROWS_BATCH = 500


def delete(*, player: Player) -> bool:
    """Returns False if they were gone already."""
    with suppress(Refusal):
        while True:
            with gates.BACKLOG.turn():
                if _erase_some(player):
                    return True
            time.sleep(0.002)  # This lets a writer in another process take SQLite's lock.
    return False


@transaction.atomic
def _erase_some(player: Player) -> bool:
    """Returns True once nothing is left."""
    player = store.lock_player(player)
    owned = Game.objects.filter(owner=player).values_list("id", flat=True)[:BATCH]
    joined = Game.objects.filter(guest=player).values_list("id", flat=True)[:BATCH]
    ids = [*owned, *joined]
    batch = Game.objects.filter(id__in=ids)
    shared = [game for game in batch.select_for_update().order_by("id") if game.opponent_of(player)]
    # Resigning locks scores, which is always done in order of player and then of variant.
    shared.sort(key=lambda game: (str(game.opponent_of(player)), game.variant))
    for game in shared:
        _leave(game.id, player)
    unshared = batch.exclude(id__in=[game.id for game in shared])
    # One game can have any number of rounds, so they are not left to the cascade.
    if not _delete_some(Round.objects.filter(game__in=unshared)):
        return False
    unshared.delete()
    if len(ids) >= BATCH:
        return False

    if not _delete_some(Block.objects.filter(Q(blocker=player) | Q(blocked=player))):
        return False
    if not _delete_some(Report.objects.filter(Q(reporter=player) | Q(player=player))):
        return False
    # These are locked in order, since an opponent's erasure touches the same events.
    events = Event.objects.filter(Q(player=player) | Q(opponent=player))
    list(events.select_for_update().order_by("id").values_list("id"))
    ModerationEntry.objects.filter(player_id=player.id).update(old_name="")
    outbox.add_erasure(player)
    Player.objects.filter(id=player.id).delete()
    return True


def _delete_some(rows: QuerySet[Any]) -> bool:
    """Returns True if none is left. They are locked in order, as another erasure may want them."""
    ids = list(rows.select_for_update().order_by("id").values_list("id", flat=True)[:ROWS_BATCH])
    rows.model.objects.filter(id__in=ids).delete()
    return len(ids) < ROWS_BATCH


def _leave(game_id: UUID, player: Player) -> None:
    """Resigns any open round, and empties the player's seat."""
    game = store.load(game_id, player)  # It is read again, to commit a timeout that is due.
    if game.status == Status.IN_PROGRESS:
        play.concede(game, player)
    if player.id == game.owner_id:
        game.owner_id = None
        game.idempotency_key = None
    else:
        game.guest_id = None
    game.rematch_offered_by = None
    game.save()
