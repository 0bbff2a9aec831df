"""Reading and writing games safely under races.

A game is read without a lock, changed in memory, and written only if its version is still the one
that was read. Whoever loses that race reads again. Where rows are locked, the order is always
player, games, scores.
"""

import json
from collections.abc import Collection
from datetime import datetime
from uuid import UUID

from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.models import INVITE_LIFETIME, Ending, Game, Player, Status
from games.refusals import Refusal
from games.storage import prepared, results
from noughts_api.pools import Pool, move_to


def load(game_id: UUID, player: Player) -> Game:
    game = find(id=game_id)
    if game is None or player.id not in (game.owner_id, game.guest_id):
        raise Refusal("not_found", "You have no game with this id. GET /api/v1/games lists yours.")
    return game


def find(**lookup: object) -> Game | None:
    """The game as the clock has it: a timeout that is due is committed first."""
    while True:
        if (game := prepared.get(Game, **lookup)) is None:
            return None
        now = timezone.now()
        if game.invite_expires_at and game.invite_expires_at <= now:
            return None
        if not (deadline := game.deadline) or now < deadline:
            return game
        move_to(Pool.WRITES)  # or a wait for the lock would hold up other readers
        game.end(Ending.TIMEOUT, winner=game.board.mover.other)
        save(game, "timeout", finished_at=deadline)


def save(game: Game, change: str, *, finished_at: datetime | None = None) -> bool:
    """Commit the game as its next version, unless another change got there first."""
    as_read = {"id": game.id, "version": game.version}
    game.version, game.last_change, game.updated_at = game.version + 1, change, timezone.now()
    changes = game.changes()
    if not changes.get("ending"):
        return bool(prepared.update(Game, as_read, changes))
    with transaction.atomic(savepoint=False):
        if not prepared.update(Game, as_read, changes):
            return False
        results.record(game, finished_at or game.updated_at)
        results.count(game)
    return True


def games_of(player: Player) -> QuerySet[Game]:
    return Game.objects.filter(Q(owner=player) | Q(guest=player))


def expired_invites() -> Q:
    return Q(status=Status.WAITING, created_at__lte=timezone.now() - INVITE_LIFETIME)


def commit_timeouts(player: Player | None = None) -> None:
    """Those that are due in this player's games, or else in everybody's."""
    due = Q(deadline__lte=timezone.now())
    if player:
        # Spelled out for each seat, so that each half is a look-up in its own index.
        due = due & Q(owner=player) | due & Q(guest=player)
    for game_id in list(Game.objects.filter(due).values_list("id", flat=True)):
        find(id=game_id)


def lock_player(player: Player) -> None:
    """Keep the player from being deleted, or locked by another, until the transaction ends."""
    # Without `no_key` this would block a round that is being recorded for them, and deadlock.
    if not Player.objects.select_for_update(no_key=True).filter(id=player.id).exists():
        raise Refusal("unauthenticated", "This player has been deleted. Create another.")


def versions(ids: Collection[UUID]) -> dict[UUID, int]:
    """In SQL, since it is asked ten times a second: the ORM would convert every id twice over."""
    by_hex = {game_id.hex: game_id for game_id in ids}
    on_sqlite = connection.vendor == "sqlite"
    wanted = "json_each(%s)" if on_sqlite else "json_array_elements_text(%s)"
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT value, (SELECT version FROM games_game WHERE games_game.id = value"
            f"{'' if on_sqlite else '::uuid'}) FROM {wanted}",
            [json.dumps(list(by_hex))],
        )
        return {by_hex[key]: version for key, version in cursor.fetchall()}
