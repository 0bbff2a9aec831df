"""Reading and writing games safely under races.

A game is read without a lock, changed in memory, and written only if its version is still the one
that was read. Whoever loses that race reads again. Where rows are locked, the order is always
player, games, scores, ratings.
"""

import json
from collections.abc import Collection
from contextlib import nullcontext
from datetime import datetime
from uuid import UUID

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Q
from django.utils import timezone

from games.models import INVITE_LIFETIME, Ending, Event, Game, Player, Status
from games.refusals import Refusal
from games.storage import outbox, prepared, results
from noughts_api import gates

TIMEOUTS_AT_ONCE = 20


def load(game_id: UUID, player: Player) -> Game:
    game = get_and_commit_timeout(id=game_id)
    if game is None or player.id not in (game.owner_id, game.guest_id):
        yours = f"GET {settings.URL_PREFIX}/api/v1/games lists yours."
        raise Refusal("not_found", f"You have no game with this id. {yours}")
    return game


def get_and_commit_timeout(**lookup: object) -> Game | None:
    """The game as the clock has it: a timeout that is due is committed first."""
    while True:
        if (game := prepared.get(Game, **lookup)) is None:
            return None
        now = timezone.now()
        if game.invite_expires_at and game.invite_expires_at <= now:
            return None
        if not (deadline := game.deadline) or now < deadline:
            return game
        if game.both_have_moved:
            game.end(Ending.TIMEOUT, winner=game.board.mover.other)
        else:
            game.end(Ending.ABORTED, winner=None)  # a stranger who never came
        # A read that waited for the write lock in its slot would hold up other reads.
        with gates.BACKLOG.turn():
            save(game, "timeout", finished_at=deadline)


def save(game: Game, change: str, *, finished_at: datetime | None = None) -> bool:
    """Commit the game as its next version, unless another change got there first."""
    as_read = {"id": game.id, "version": game.version}
    game.version, game.last_change, game.updated_at = game.version + 1, change, timezone.now()
    game.awaited = game.next_to_act()
    changes = game.changes()
    has_result = changes.get("ending") not in (None, Ending.ABORTED)
    events = outbox.events_for(game)
    # A single UPDATE needs no transaction.
    with transaction.atomic(savepoint=False) if has_result or events else nullcontext():
        if not prepared.update(Game, as_read, changes):
            return False
        if has_result:
            results.record(game, finished_at or game.updated_at)
            results.count(game)
        if has_result and game.rated:
            results.rate(game)
        if events:
            Event.objects.bulk_create(events)
    return True


def expired_invites() -> Q:
    now = timezone.now()
    unused = Q(status=Status.WAITING, matched=False, created_at__lte=now - INVITE_LIFETIME)
    return unused | Q(lapses_at__lte=now)


def commit_timeouts(player: Player) -> None:
    """Each is a transaction of its own, so that other writers get their turn in between."""
    due = Q(deadline__lte=timezone.now())
    # Spelled out for each seat, so that each half is a look-up in its own index.
    games = Game.objects.filter(due & Q(owner=player) | due & Q(guest=player))
    while True:
        # Only a few are listed at a time, because the jobs are committing them too.
        game_ids = list(games.values_list("id", flat=True)[:TIMEOUTS_AT_ONCE])
        for game_id in game_ids:
            get_and_commit_timeout(id=game_id)
        if len(game_ids) < TIMEOUTS_AT_ONCE:
            return


def lock_player(player: Player) -> Player:
    """The player as stored, safe from deletion and other lockers until the transaction ends."""
    # Without `no_key` this would block a round that is being recorded for them, and deadlock.
    for locked in Player.objects.select_for_update(no_key=True).filter(id=player.id):
        return locked
    raise Refusal("unauthenticated", "This player has been deleted. Create another.")


def versions(ids: Collection[UUID]) -> dict[UUID, object]:
    return poll("version", "id", ids)


def poll(expression: str, column: str, ids: Collection[UUID]) -> dict[UUID, object]:
    """For each id, the SQL `expression` over the games that have that id in `column`.

    In SQL, since it is asked ten times a second: the ORM would convert every id twice over.
    """
    by_hex = {one.hex: one for one in ids}
    on_sqlite = connection.vendor == "sqlite"
    each, cast = ("json_each", "") if on_sqlite else ("json_array_elements_text", "::uuid")
    found = f"SELECT {expression} FROM games_game WHERE games_game.{column} = value{cast}"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT value, ({found}) FROM {each}(%s)", [json.dumps(list(by_hex))])
        return {by_hex[key]: value for key, value in cursor.fetchall()}
