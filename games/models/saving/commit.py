"""What `Game.save()` adds to Django's own `save()`.

`saving` runs around Django's `save()`, and applies the rules. `insert` or `update` runs inside it,
between `pre_save` and `post_save`, and writes the row and all that follows from it.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING, Any

from django.db import connection
from django.db.models.signals import post_save, pre_save
from django.utils import timezone

from games.models import prepared
from games.models.changes import Change, ChangeType, Seat
from games.models.saving import assignments, feeds, fields, outbox, races, results, rules
from games.models.saving.races import StaleGame

if TYPE_CHECKING:
    from games.models import Game


@contextmanager
def saving(game: Game, *, is_new: bool, update_fields: Collection[str] | None) -> Iterator[None]:
    """Applies the rules, and then opens the transaction in which Django saves the game.

    If the save fails, the game is put back as it was, so that it can be saved again.
    """
    as_given: Any = game.__getstate__()
    is_written = False
    try:
        game._state.adding = is_new
        if is_new:
            game.stored = {}  # A copy of another game would still remember that game's row.
        fields.convert_assigned_values(game)
        if fields.save_makes_new_version(game, update_fields):
            _apply_rules(game)  # The computer may think here, so no lock is held yet.
        with _transaction_for(game):
            yield
            is_written = True
    finally:
        if not is_written:
            game.__dict__ = as_given


def insert(game: Game, insert_row: Callable[[], object]) -> None:
    """Writes a new game with `insert_row`, which is Django's own INSERT."""
    _apply_rules_after_receivers(game)
    insert_row()
    _record_and_announce(game)
    game.mark_all_as_stored()


def update(game: Game, update_fields: Collection[str] | None) -> None:
    if fields.save_makes_new_version(game, update_fields):
        _update_to_next_version(game, update_fields)
    else:
        _update_other_fields(game, update_fields)


def _update_to_next_version(game: Game, update_fields: Collection[str] | None) -> None:
    _apply_rules_after_receivers(game)
    version_as_read = game.stored["version"]
    # A form that has the version among its fields sends back the one that it showed.
    if game.version < version_as_read:
        raise StaleGame(game)
    game.version = version_as_read + 1

    values = fields.changed_play(game) | fields.changed_others(game, update_fields)
    if not prepared.update(type(game), {"id": game.id, "version": version_as_read}, values):
        raise StaleGame(game)
    _record_and_announce(game)
    game.mark_as_written(values)


def _update_other_fields(game: Game, update_fields: Collection[str] | None) -> None:
    """No move can be lost by this, so it makes no new version, and a stale game may do it."""
    values = fields.changed_others(game, update_fields)
    if values:
        exists = bool(prepared.update(type(game), {"id": game.id}, values))
    else:
        exists = type(game)._base_manager.filter(id=game.id).exists()
    if not exists:
        raise StaleGame(game)
    if "is_withheld" in values:
        feeds.add_withholding(game)
    game.mark_as_written(values)


def _apply_rules(game: Game) -> None:
    """Refuses an impossible change, and sets the fields that follow from a possible one.

    Calling it a second time changes nothing more.
    """
    if not game.is_new:
        fields.require_all_play_was_read(game)
        game.updated_at = timezone.now()
    game.clean()
    rules.follow(game)
    game.awaited = game.next_to_act()
    game.last_change_type, game.last_change_by = _last_change(game)
    game.last_request = game.acting_request


def _apply_rules_after_receivers(game: Game) -> None:
    """A receiver of `pre_save` may have changed the game since the rules were applied."""
    if pre_save.has_listeners(type(game)):
        fields.convert_assigned_values(game)
        _apply_rules(game)


def _last_change(game: Game) -> Change:
    """Returns what the players will see as `last_change`. Its type is None if nothing was noted."""
    if not game.is_remote:
        return Change(None)
    if game.is_new:
        return Change(ChangeType.CREATED, Seat.OWNER)
    if game.noted_change is None:
        assignments.note_change(game)
    if game.noted_change is None:
        return Change(None)
    change_type, by = game.noted_change
    if by is None and game.acting_player:
        by = game.seat_of(game.acting_player)
    return Change(change_type, by)


def _record_and_announce(game: Game) -> None:
    """Writes what follows from a new version: the feeds, a finished round and the webhooks."""
    feeds.add_change(game)
    if game.has_just_ended:
        results.finish_round(game)
    outbox.add_events(game)
    game.noted_change = None


def _transaction_for(game: Game) -> AbstractContextManager[object]:
    """Returns a transaction, unless the save is one statement, as most moves are."""
    has_receivers = pre_save.has_listeners(type(game)) or post_save.has_listeners(type(game))
    writes_other_rows = game.has_just_ended or feeds.is_followed(game)
    # Inside the caller's transaction this is a savepoint, so that they can go on after StaleGame.
    if has_receivers or writes_other_rows or connection.in_atomic_block:
        return races.atomic()
    return nullcontext()
