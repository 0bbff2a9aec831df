"""Erasing a player, which leaves each opponent their rounds and their score."""

import time
from contextlib import suppress
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from games import play
from games.models import Event, Game, Player, Round, Status
from games.refusals import Refusal
from games.storage import outbox, store
from noughts_api import gates

# These are the rows in one transaction, few enough that no move waits long for the lock.
BATCH = 20
ROUNDS_BATCH = 2000


def delete(*, player: Player) -> None:
    with suppress(Refusal):  # It is refused only if they are gone already.
        while True:
            with gates.BACKLOG.turn():
                if _erase_some(player):
                    return
            time.sleep(0.002)  # This lets a writer in another process take SQLite's lock.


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
    rounds = Round.objects.filter(game__in=unshared)
    deleted, _ = Round.objects.filter(id__in=rounds.values("id")[:ROUNDS_BATCH]).delete()
    if deleted == ROUNDS_BATCH:
        return False
    unshared.delete()
    if len(ids) >= BATCH:
        return False
    # These are locked in order, since an opponent's erasure touches the same events.
    events = Event.objects.filter(Q(player=player) | Q(opponent=player))
    list(events.select_for_update().order_by("id").values_list("id"))
    outbox.add_erasure(player)
    Player.objects.filter(id=player.id).delete()
    return True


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
    store.save(game, "leave")
