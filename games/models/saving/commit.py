"""What `Game.save()` adds to Django's own `save()`.

`around_save` runs around Django's `save()`, and applies the rules. `insert` or `update` runs inside
it, between `pre_save` and `post_save`, and writes the row and all that follows from it.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from django.db import connection
from django.db.models.signals import post_save, pre_save
from django.utils import timezone

from games.models import prepared
from games.models.changes import Change, ChangeType, Seat
from games.models.saving import (
    asking,
    assignments,
    feeds,
    fields,
    keys,
    outbox,
    races,
    results,
    rules,
)
from games.models.saving.races import StaleGame

if TYPE_CHECKING:
    from games.models import Game, Player


@dataclass
class Commit:
    """One call of `Game.save()`, with its arguments."""

    game: Game
    by: Player | None
    request: str
    update_fields: Collection[str] | None
    # This stays true if a receiver undoes the change, as the rules have set other fields.
    makes_new_version: bool = False
    # The play and the note just before `pre_save`, to show whether a receiver has changed them.
    play_before_signal: dict[str, Any] = field(default_factory=dict)

    @contextmanager
    def around_save(self, *, is_new: bool) -> Iterator[None]:
        """Applies the rules, and then opens the transaction in which Django saves the game.

        If the save fails, the game is put back as it was, so that it can be saved again.
        """
        game = self.game
        attributes_as_given: Any = game.__getstate__()
        outer_commit = game.commit  # A receiver of a signal may be saving the same game again.
        is_written = False
        try:
            game.commit = self
            game._state.adding = is_new
            if is_new:
                game.stored = {}  # A copy of another game would still remember that game's row.
            self._apply_rules()  # The computer may think here, so no lock is held yet.
            with self._transaction():
                yield
                is_written = True
        finally:
            if not is_written:
                game.__dict__ = attributes_as_given
            game.commit = outer_commit
        if outer_commit and self.makes_new_version:
            # This nested save has also written the outer save's change.
            outer_commit.makes_new_version = False

    def insert(self, insert_row: Callable[[], object]) -> None:
        """Writes a new game with `insert_row`, which is Django's own INSERT."""
        self._apply_rules_to_receivers_changes()
        insert_row()
        self._record_and_announce()
        self.game.mark_all_as_stored()

    def update(self) -> None:
        self._apply_rules_to_receivers_changes()
        if self.makes_new_version:
            self._update_to_next_version()
        else:
            self._update_other_fields()

    def _needs_new_version(self) -> bool:
        """Returns whether the save has a change of play, a note or a player's request.

        It is always False if `update_fields` is given and names no field of play.
        """
        game = self.game
        if self.update_fields is not None and not fields.names_play(game, self.update_fields):
            return False
        return bool(game.noted_change or self.request) or game.has_changed(*fields.PLAY)

    def _apply_rules(self) -> None:
        """Refuses an impossible change of play, and sets the fields that follow from it."""
        game = self.game
        fields.convert_assigned_values(game)
        if self._needs_new_version():
            self.makes_new_version = True
        if self.makes_new_version:
            if not game.is_new:
                fields.require_all_play_was_read(game)
                game.updated_at = timezone.now()
            game.clean()
            rules.apply_consequences(game)
            game.awaited = game.next_to_act()
            game.last_change_type, game.last_change_by = self._last_change()
            game.last_request = self.request
        self.play_before_signal = fields.state_of_play(game)

    def _apply_rules_to_receivers_changes(self) -> None:
        """Applies the rules again if a receiver of `pre_save` has changed the play or the note."""
        if fields.state_of_play(self.game) == self.play_before_signal:
            return
        if not self.game.squares.startswith(self.play_before_signal["squares"] or ""):
            # The rules may have ended the round on that move, and could not undo it.
            raise ValueError("A receiver of pre_save cannot take a move back. Raise to refuse it.")
        self._apply_rules()

    def _last_change(self) -> Change:
        """Returns what the players will see as `last_change`. Its type is None if it is unknown."""
        game = self.game
        if not game.is_remote:
            return Change(None)
        if game.is_new:
            return Change(ChangeType.CREATED, Seat.OWNER)
        if game.noted_change is None:
            assignments.note_change(game, by=self.by)
        if game.noted_change is None:
            return Change(None)
        change_type, seat = game.noted_change
        if seat is None and self.by:
            seat = game.seat_of(self.by)
        return Change(change_type, seat)

    def _transaction(self) -> AbstractContextManager[object]:
        """Returns a transaction, unless the save is one statement, as most moves are.

        If a player's request with an Idempotency-Key made the change, it stores that key too.
        """
        if self.request and keys.is_pending():
            return keys.atomic(self.game.id)
        model = type(self.game)
        has_receivers = pre_save.has_listeners(model) or post_save.has_listeners(model)
        writes_other_rows = self.game.has_just_ended or feeds.is_followed(self.game)
        # In the caller's transaction this is a savepoint, so that they can go on after StaleGame.
        if has_receivers or writes_other_rows or connection.in_atomic_block:
            return races.atomic()
        return nullcontext()

    def _update_to_next_version(self) -> None:
        """Writes the next version, or raises StaleGame if the one that was read is outdated."""
        game = self.game
        version_as_read = game.stored["version"]
        # A form that has the version among its fields sends back the one that it showed.
        if game.version < version_as_read:
            raise StaleGame(game)
        game.version = version_as_read + 1

        values = fields.changed_play(game) | fields.other_values(game, self.update_fields)
        if not prepared.update(type(game), self._row_as_read(), values):
            raise StaleGame(game)
        self._record_and_announce()
        game.mark_as_written(values)

    def _update_other_fields(self) -> None:
        """Writes only the fields outside `fields.PLAY`, and makes no new version.

        No move can be lost, so a stale game may do it, unless it is being removed. Raises
        StaleGame if the row is gone.
        """
        game = self.game
        values = fields.other_values(game, self.update_fields)
        is_removal = any(name in values for name in fields.REMOVALS)
        if is_removal:
            fields.require_all_play_was_read(game)
            exists = bool(prepared.update(type(game), self._row_as_read(), values))
        elif values:
            exists = bool(prepared.update(type(game), {"id": game.id}, values))
        else:
            exists = type(game)._base_manager.filter(id=game.id).exists()
        if not exists:
            raise StaleGame(game)
        if is_removal or "is_withheld" in values:
            feeds.add_change_of_viewers(game)
        game.mark_as_written(values)

    def _row_as_read(self) -> dict[str, Any]:
        """Returns a lookup that matches the game only if it has not been changed or removed."""
        stored = self.game.stored
        return {"id": self.game.id} | {name: stored[name] for name in ("version", *fields.REMOVALS)}

    def _record_and_announce(self) -> None:
        """Writes what follows from a new version: the feeds, a finished round and the webhooks."""
        feeds.add_change(self.game)
        if self.game.has_just_ended:
            results.finish_round(self.game)
        asking.keep_count(self.game)
        outbox.add_events(self.game)
        self.game.noted_change = None
