"""Reading and writing games safely under races.

A game is read without a lock, changed in memory, and written only if its version is still the one
that was read. Whoever loses that race reads again. Where rows are locked, the order is always
player, games, scores.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime
from functools import partial
from uuid import UUID

from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games import prepared, results
from games.models import INVITE_LIFETIME, Ending, Game, Player, Status
from games.refusals import Refusal

_deferred: ContextVar[list[Callable[[], bool]] | None] = ContextVar("deferred", default=None)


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
        game.end(Ending.TIMEOUT, winner=game.board.mover.other)
        save(game, "timeout", finished_at=deadline)


def save(game: Game, change: str, *, finished_at: datetime | None = None) -> bool:
    """Write the game as its next version, unless another change got there first."""
    _advance(game, change)
    return _write(game, finished_at)


def save_before_answering(game: Game, change: str) -> bool:
    """As `save`, for a request's last step: the server may put it off to share a commit."""
    if (deferred := _deferred.get()) is None:
        return save(game, change)
    _advance(game, change)
    deferred.append(partial(_write, game))
    return True


@contextmanager
def deferring() -> Iterator[list[Callable[[], bool]]]:
    """Collect a request's write. The caller must see it committed, or else repeat the request."""
    writes: list[Callable[[], bool]] = []
    token = _deferred.set(writes)
    try:
        yield writes
    finally:
        _deferred.reset(token)


def _advance(game: Game, change: str) -> None:
    game.version, game.last_change, game.updated_at = game.version + 1, change, timezone.now()


def _write(game: Game, finished_at: datetime | None = None) -> bool:
    as_read, changes = {"id": game.id, "version": game.version - 1}, game.changes()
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


def hold(player: Player) -> None:
    """Keep the player from being deleted, or held by another, until the transaction ends."""
    # Without `no_key` this would block a round that is being recorded for them, and deadlock.
    if not Player.objects.select_for_update(no_key=True).filter(id=player.id).exists():
        raise Refusal("unauthenticated", "This player has been deleted. Create another.")


def changed(seen: Mapping[UUID, int]) -> set[UUID]:
    """The games that are no longer at these versions, or are gone.

    In SQL, since it is asked ten times a second: the ORM would convert every id twice over.
    """
    pairs = (
        "SELECT key, value FROM json_each(%s)"
        if connection.vendor == "sqlite"
        else "SELECT key::uuid, value::integer FROM json_each_text(%s)"
    )
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH seen (id, version) AS ({pairs}) SELECT id FROM seen "
            "WHERE version <> coalesce((SELECT version FROM games_game WHERE id = seen.id), -1)",
            [json.dumps({game_id.hex: version for game_id, version in seen.items()})],
        )
        return {UUID(str(game_id)) for (game_id,) in cursor}
