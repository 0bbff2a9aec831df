from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import partial
from typing import Any
from uuid import UUID, uuid4

from asgiref.sync import sync_to_async
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import DEFAULT_DB_ALIAS, models, router, transaction
from django.db.models import Q
from django.db.models.signals import pre_delete
from django.utils import timezone

from games.engine.board import Mark
from games.models import game_table
from games.models.changes import Change, ChangeType, Seat
from games.models.game_queries import IS_CHALLENGE, GameQuerySet
from games.models.game_table import MAX_TURN_SECONDS, MIN_TURN_SECONDS
from games.models.play import Ending, Mode, Play, Status, squares_of
from games.models.player import Player
from games.models.saving import deleting, rules
from games.models.saving.commit import Commit
from games.models.saving.fields import PLAY
from games.models.tracking import TracksChanges

INVITE_LIFETIME = timedelta(hours=24)
MAX_SEED = 2**31 - 1
MAX_REQUEST_LENGTH = 64


class Game(TracksChanges, Play):
    """A table that players sit at for any number of rounds, with the current round on it."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    # Protected, so that nobody leaves a game except through `players.delete`.
    owner = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    guest = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    owner_mark = models.CharField(max_length=1, default=Mark.X.value)
    seed = models.PositiveIntegerField(null=True, blank=True)

    round = models.PositiveIntegerField(default=1)
    version = models.PositiveIntegerField(default=0)
    status = models.CharField(max_length=16, choices=Status, default=Status.IN_PROGRESS)
    # The request that made this version, so that a resent copy of it can be recognised.
    last_request = models.CharField(max_length=MAX_REQUEST_LENGTH, blank=True)
    # What made this version of a remote game, and who. Each is None where it is not known.
    last_change_type = models.CharField(max_length=32, null=True, blank=True, choices=ChangeType)
    last_change_by = models.CharField(max_length=8, null=True, blank=True, choices=Seat)

    # The invite is kept after it is used, so that a latecomer can be told so.
    invite = models.CharField(max_length=16, null=True, blank=True)
    # Only this player can use the invite. They have no seat until they do.
    challenged = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="+", db_index=False
    )
    # A block hides a challenge from that player. It makes no new version, which would betray it.
    is_withheld = models.BooleanField(default=False)
    turn_seconds = models.PositiveIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(MIN_TURN_SECONDS), MaxValueValidator(MAX_TURN_SECONDS)],
    )
    deadline = models.DateTimeField(null=True, blank=True)
    # When the clock was last started or extended. It is owed time for any outage since then.
    clock_set_at = models.DateTimeField(default=timezone.now, editable=False)
    rematch_offered_by = models.CharField(max_length=1, null=True, blank=True)
    # A matched game is between strangers, and has no invite.
    matched = models.BooleanField(default=False)
    # This is set only while the game waits for a stranger.
    lapses_at = models.DateTimeField(null=True, blank=True)
    # This is `next_to_act()`, stored so that the inbox can use an index.
    awaited = models.UUIDField(null=True, blank=True)

    # A player who has removed the game keeps their seat and their rounds, but no longer sees it.
    # Removing makes no new version, which the other player would notice.
    removed_by_owner = models.BooleanField(default=False)
    removed_by_guest = models.BooleanField(default=False)

    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    updated_at = models.DateTimeField(default=timezone.now)

    objects = GameQuerySet.as_manager()

    # What has happened to the game since it was read. The next save stores it and clears it.
    noted_change: Change | None = None
    # `save()` and `delete()` keep their arguments in these, since Django cannot pass them on.
    commit: Commit | None = None
    deleted_by: Player | None = None

    class Meta(Play.Meta):
        indexes = game_table.INDEXES
        constraints = [*Play.Meta.constraints, *game_table.CONSTRAINTS]

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        # Django sends a proxy model's signals with that model as their sender.
        pre_delete.connect(deleting.lock_and_announce, cls)

    def __str__(self) -> str:
        return f"Game {self.id}"

    def __getstate__(self) -> dict[str, Any]:
        """Returns the state without `commit`, so that a copy does not share a running save."""
        state: dict[str, Any] = super().__getstate__()
        state.pop("commit", None)
        return state

    # Saving, deleting and reading again

    def save(
        self,
        *,
        by: Player | None = None,
        request: str = "",
        force_insert: Any = False,
        force_update: bool = False,
        using: str | None = None,
        update_fields: Iterable[str] | None = None,
    ) -> None:
        """Commits what has changed, together with its result, its feed entries and its webhooks.

        Raises StaleGame if the game has a newer version than the one that was read. `by` is the
        player who made the change. `request` names what they sent, so that a resend is recognised.
        """
        using = using or router.db_for_write(type(self), instance=self)
        names = None if update_fields is None else frozenset(update_fields)
        save_as_django_does = partial(
            super().save,
            force_insert=force_insert,
            force_update=force_update,
            using=using,
            update_fields=names,
        )
        if using != DEFAULT_DB_ALIAS:
            save_as_django_does()  # Nobody plays in another database, so no rules apply there.
            return

        must_exist = force_update or names is not None
        is_new = not must_exist and (self.is_new or bool(force_insert) or self._is_a_copy())
        with Commit(self, by, request, names).around_save(is_new=is_new):
            save_as_django_does()

    def _is_a_copy(self) -> bool:
        """Whether the id has been changed or cleared, which is Django's way to copy a row."""
        return bool(self.stored) and str(self.id) != str(self.stored["id"])

    async def asave(self, **options: Any) -> None:
        await sync_to_async(self.save)(**options)

    def _save_table(
        self,
        raw: bool,
        cls: type[models.Model],
        force_insert: Any,
        force_update: bool,
        using: str,
        update_fields: frozenset[str] | None,
    ) -> bool:
        """Writes the row for Django's `save()`, and returns True if the row existed.

        This method is private to Django, which has no public hook for a conditional UPDATE.
        """
        write_as_django_does = partial(
            super()._save_table,  # type: ignore[misc]
            raw,
            cls,
            force_insert,
            force_update,
            using,
            update_fields,
        )
        # `loaddata` only copies raw rows, and comes here without `save()`.
        if raw or self.commit is None or using != DEFAULT_DB_ALIAS:
            return bool(write_as_django_does())
        if self.is_new:
            self.commit.insert(write_as_django_does)
            return False
        self.commit.update()
        return True

    def delete(
        self, using: str | None = None, keep_parents: bool = False, *, by: Player | None = None
    ) -> Any:
        """Raises StaleGame if the game has changed since it was read. `by` is as for `save()`."""
        self.deleted_by = by
        using = using or router.db_for_write(type(self), instance=self)
        with transaction.atomic(using):  # The caller's transaction then survives a StaleGame.
            return super().delete(using, keep_parents)

    async def adelete(self, *arguments: Any, **options: Any) -> Any:
        return await sync_to_async(self.delete)(*arguments, **options)

    def refresh_from_db(
        self, using: Any = None, fields: Any = None, from_queryset: Any = None
    ) -> None:
        """As Django's, but only reading the whole game again brings a stale one up to date.

        After a partial read, `stored` keeps the version from before. Otherwise a newer version
        beside older moves would let the next save erase the moves in between.
        """
        fields = None if fields is None else list(fields)
        names = PLAY if fields is None else self.attribute_names(fields)
        play_to_read = [name for name in names if name in PLAY]
        overwrites_play = self.has_changed(*play_to_read)
        super().refresh_from_db(using, fields, from_queryset)
        # The note described unsaved changes, which this read may have overwritten.
        if fields is None or overwrites_play:
            self.noted_change = None

        # A read with only() or defer() is partial too, so it leaves `stored` as it was.
        uses_only_or_defer = from_queryset is not None and from_queryset.query.get_select_mask()
        if fields is not None:
            self.mark_as_stored(set(names) - {"version"})
        elif not uses_only_or_defer:
            self.mark_all_as_stored()

    def clean(self) -> None:
        super().clean()
        rules.check(self)

    # The things that can happen to a game. Each changes it in memory, and notes what happened.

    def note(self, change_type: ChangeType, by: Player | None = None) -> None:
        """Says what has happened, for `last_change` and the webhooks. The latest note counts.

        If `by` is left out, it is the player whom `save()` is given.
        """
        seat = self.seat_of(by) if by else None
        self.noted_change = Change(ChangeType(change_type), seat)

    def join(self, player: Player) -> None:
        if not self.is_waiting:
            raise ValidationError("This game is not waiting for a player.")
        self.guest_id = player.id
        self.status = Status.IN_PROGRESS
        self.note(ChangeType.JOINED, by=player)

    @property
    def moves(self) -> list[int]:
        return super().moves

    @moves.setter
    def moves(self, moves: list[int]) -> None:
        """Saving then makes the computer's reply, or ends a round that the moves have decided."""
        # A number with too many digits would be read back as other moves.
        if moves and not 0 <= min(moves) <= max(moves) < self.size**2:
            raise ValidationError(self.range_of_squares)
        self.squares = squares_of(self.variant, moves)
        self.note_any_move()

    def note_any_move(self) -> None:
        """Notes a move if the game has more of them than when it was read."""
        if len(self.squares) > len(self.stored.get("squares", "")):
            last_mover = Mark.X if len(self.moves) % 2 == 1 else Mark.O
            self.noted_change = Change(ChangeType.MOVED, self.seat_with(last_mover))
        elif self.noted_change and self.noted_change.type == ChangeType.MOVED:
            self.noted_change = None  # The move has been taken back before it was saved.

    def end(self, ending: Ending, winner: Mark | None) -> None:
        """Ends the round. `save()` then records, scores and rates it."""
        self.status = Status.WON if winner else Status.DRAWN
        self.ending = ending
        self.winner = winner
        self.deadline = None
        self.note_any_ending()

    def note_any_ending(self) -> None:
        """Notes a new resignation, timeout or abort. Other endings follow from another change."""
        if not self.has_just_ended:
            return
        loser = self.seat_with(Mark(self.winner).other) if self.winner else None
        if self.ending == Ending.RESIGNATION:
            self.noted_change = Change(ChangeType.RESIGNED, loser)
        elif self.ending == Ending.TIMEOUT:
            self.noted_change = Change(ChangeType.TIMED_OUT, loser)
        elif self.ending == Ending.ABORTED:
            self.noted_change = Change(ChangeType.ABORTED)

    def resign(self, player: Player) -> None:
        winner = Mark.O if self.mark_of(player) is Mark.X else Mark.X
        self.end(Ending.RESIGNATION, winner)

    def time_out(self) -> None:
        """Whoever was to move loses. If a player never moved at all, the round is aborted."""
        late = self.board.mover
        if self.both_have_moved:
            self.end(Ending.TIMEOUT, winner=late.other)
        else:
            self.end(Ending.ABORTED, winner=None)
        self.noted_change = Change(ChangeType.TIMED_OUT, self.seat_with(late))

    def extend_clock(self, deadline: datetime | None, *, at: datetime) -> None:
        """Gives back the time that outages took from the clock, up to the moment `at`."""
        self.deadline = deadline
        self.clock_set_at = at
        self.note(ChangeType.CLOCK_EXTENDED)

    def offer_rematch(self, player: Player) -> None:
        """Changes nothing if an offer stands already."""
        if not self.finished:
            raise ValidationError("A rematch can be offered only once the round has ended.")
        if self.rematch_offered_by:
            return
        self.rematch_offered_by = self.mark_of(player)
        self.note(ChangeType.REMATCH_OFFERED, by=player)

    def cancel_rematch(self, by: Player | None) -> None:
        """Clears any offer of a rematch, and notes it as withdrawn or declined.

        It is declined if `by` is the player who received the offer. `by` is None for the service.
        """
        if self.rematch_offered_by is None:
            return
        is_declined = by is not None and self.mark_of(by) != self.rematch_offered_by
        self.rematch_offered_by = None
        self.note(ChangeType.REMATCH_DECLINED if is_declined else ChangeType.REMATCH_WITHDRAWN, by)

    def accept_rematch(self, player: Player) -> None:
        """Begins the next round, with the marks swapped."""
        if self.rematch_offered_by in (None, self.mark_of(player)):
            raise ValidationError("The other player has not offered a rematch.")
        self.owner_mark = Mark(self.owner_mark).other
        self.begin_next_round()
        self.note(ChangeType.REMATCH_STARTED, by=player)

    def begin_next_round(self) -> None:
        """Clears the board. `save()` then starts the clock, or lets the computer open."""
        if self.finished and self.has_changed("ending"):
            raise ValidationError("Save the game first, or this round's result would be lost.")
        self.round += 1
        self.status = Status.IN_PROGRESS
        self.moves = []
        self.computer_reasons = ""
        self.winner = None
        self.ending = None
        self.note(ChangeType.REMATCH_STARTED)

    def remove_for(self, player: Player) -> None:
        """Takes the game from this player alone, and withdraws any offer of a rematch."""
        if self.is_remote and not self.finished:
            raise ValidationError("A remote game can be removed only once its round has ended.")
        self.cancel_rematch(by=None)  # No player is named, so that a block looks just the same.
        if player.id == self.owner_id:
            self.removed_by_owner = True
        elif player.id == self.guest_id:
            self.removed_by_guest = True

    def leave(self, player: Player) -> None:
        """Resigns any round in progress, and empties the seat of a player who is being erased."""
        if self.status == Status.IN_PROGRESS:
            self.resign(player)
        self.note(ChangeType.LEFT, by=player)
        if player.id == self.owner_id:
            self.owner_id = None
            self.removed_by_owner = False
        else:
            self.guest_id = None
            self.challenged_id = None
            self.removed_by_guest = False
        self.rematch_offered_by = None

    # What has changed since the game was read

    @property
    def has_unsaved_changes(self) -> bool:
        return self.noted_change is not None or self.has_changed(*self.stored)

    @property
    def has_just_ended(self) -> bool:
        return self.has_changed("ending", "round") and self.finished

    @property
    def has_new_turn(self) -> bool:
        has_moved_on = self.has_changed("squares", "round", "status", "owner_mark")
        return has_moved_on and self.status == Status.IN_PROGRESS

    # A game that waits for its second player is an invite, a challenge or a search.

    @property
    def is_waiting(self) -> bool:
        return self.status == Status.WAITING

    @property
    def is_challenge(self) -> bool:
        """Whether it waits for one named player."""
        return self.is_waiting and self.challenged_id is not None

    @property
    def is_search(self) -> bool:
        """Whether it waits for a stranger."""
        return self.is_waiting and self.lapses_at is not None

    @property
    def invite_expires_at(self) -> datetime | None:
        """When the game stops waiting for a player, and is gone. None if it is not waiting."""
        if not self.is_waiting:
            return None
        return self.lapses_at or self.created_at + INVITE_LIFETIME

    @property
    def has_expired(self) -> bool:
        return self.invite_expires_at is not None and self.invite_expires_at <= timezone.now()

    @staticmethod
    def where_expired() -> Q:
        """Returns `has_expired` as a condition for a query."""
        now = timezone.now()
        is_old = Q(status=Status.WAITING, lapses_at=None, created_at__lte=now - INVITE_LIFETIME)
        return is_old | Q(lapses_at__lte=now)

    # The players

    @property
    def addressee_id(self) -> UUID | None:
        """Whom this game challenges. None for any other game, and once they have accepted."""
        return self.challenged_id if self.is_challenge else None

    def viewer_ids(self) -> set[UUID]:
        """Returns who may read the game.

        They are its players, unless they have removed it, and whom it challenges, unless a block
        withholds it.
        """
        addressee_id = None if self.is_withheld else self.addressee_id
        return set(filter(None, [self.owner_id, self.guest_id, addressee_id])) - self.remover_ids()

    def remover_ids(self) -> set[UUID]:
        """Returns the players who have removed the game."""
        owner_id = self.owner_id if self.removed_by_owner else None
        guest_id = self.guest_id if self.removed_by_guest else None
        return set(filter(None, [owner_id, guest_id]))

    def may_be_looked_back_at_by(self, player: Player) -> bool:
        """Whether the player has the game, or has removed it and still has rounds in it."""
        if player.id in self.remover_ids():
            return self.rounds.exists()
        return player.id in self.viewer_ids()

    def is_of_use_without(self, player: Player) -> bool:
        """Whether another player has the game, or it holds a finished round."""
        return bool(self.viewer_ids() - {player.id}) or self.rounds.exists()

    @staticmethod
    def where_challenge_is_visible_to(player_id: UUID) -> Q:
        """Returns, as a condition for a query, the challenges that `viewer_ids` shows to them."""
        return IS_CHALLENGE & Q(challenged=player_id, is_withheld=False)

    def seats(self) -> dict[UUID, Mark]:
        """Each seated player's mark. Not for a local game, where one player holds both."""
        holders = {self.holder_of(mark): mark for mark in Mark}
        return {player_id: mark for player_id, mark in holders.items() if player_id}

    def seat_of(self, player: Player) -> Seat | None:
        return {self.owner_id: Seat.OWNER, self.guest_id: Seat.GUEST}.get(player.id)

    def seat_with(self, mark: str) -> Seat:
        return Seat.OWNER if mark == self.owner_mark else Seat.GUEST

    def holder_of(self, mark: Mark) -> UUID | None:
        if self.mode == Mode.LOCAL or mark == self.owner_mark:
            return self.owner_id
        return self.guest_id

    def mark_of(self, player: Player) -> Mark | None:
        """Returns the player's mark, or None in a local game, where they hold both.

        For a challenged player, this is the mark that they would play.
        """
        if self.mode == Mode.LOCAL:
            return None
        owner_mark = Mark(self.owner_mark)
        return owner_mark if player.id == self.owner_id else owner_mark.other

    def opponent_of(self, player: Player) -> UUID | None:
        return self.other_than(player.id)

    def other_than(self, player_id: UUID) -> UUID | None:
        """The other person in the game, who need not have accepted a challenge yet."""
        if player_id == self.owner_id:
            return self.guest_id or self.addressee_id
        return self.owner_id

    @property
    def last_changed_by_id(self) -> UUID | None:
        """The player who made this version. None if nobody did, or if they have been erased."""
        if self.last_change_by is None:
            return None
        return self.owner_id if self.last_change_by == Seat.OWNER else self.guest_id

    # The state of the round

    @property
    def finished(self) -> bool:
        return self.ending is not None

    @property
    def rated(self) -> bool:
        return self.matched and self.round == 1

    @property
    def both_have_moved(self) -> bool:
        return len(self.moves) >= 2

    @property
    def turn(self) -> Mark | None:
        return self.board.mover if self.status == Status.IN_PROGRESS else None

    def is_turn_of(self, player: Player) -> bool:
        return self.turn is not None and self.holder_of(self.turn) == player.id

    def next_to_act(self) -> UUID | None:
        """In a remote game, who has a move to make or an offer to answer."""
        if not self.is_remote:
            return None
        if self.rematch_offered_by:
            return self.holder_of(Mark(self.rematch_offered_by).other)
        return self.holder_of(self.turn) if self.turn else None

    @property
    def due_at(self) -> datetime | None:
        """When time alone will change it: at its deadline, or when its invite expires."""
        return self.deadline or self.invite_expires_at

    @property
    def message(self) -> str:
        if self.turn:
            return f"Player {self.turn}'s Turn"
        if self.winner:
            return f"Player {self.winner} Wins!"
        if self.ending == Ending.ABORTED:
            return "Round Aborted"
        return "Game Drawn!" if self.finished else "Waiting for an Opponent"

    def only_change_since(self, version: int | None) -> str | None:
        """Returns the type of the latest change, if it is the only one since this version."""
        return self.last_change_type if version == self.version - 1 else None


pre_delete.connect(deleting.lock_and_announce, Game)
