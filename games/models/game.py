from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import DEFAULT_DB_ALIAS, models, transaction
from django.db.models import F, Index, Q, UniqueConstraint
from django.db.models.signals import pre_delete
from django.utils import timezone

from games.engine.board import Mark
from games.models.constraints import among, check, has, lacks, sparse_index
from games.models.play import DRAWN, MARKS, WON, Ending, Mode, Play, Status
from games.models.player import Player
from games.models.saving import commit, rules
from games.models.saving.changes import ChangeType, Seat
from games.models.tracking import TracksChanges

INVITE_LIFETIME = timedelta(hours=24)
MAX_SEED = 2**31 - 1
MIN_TURN_SECONDS = 5
MAX_TURN_SECONDS = 7 * 24 * 3600

# A remote game is open while it waits for a player, is in progress or has an offer of a rematch.
# Only a remote game has `turn_seconds`.
OPEN = has("turn_seconds") & (lacks("ending") | has("rematch_offered_by"))
# A challenge is an invite for one player. It is open until they accept it, or it is deleted.
OPEN_CHALLENGE = has("challenged") & Q(status=Status.WAITING)

# A covering index: the list's sort key, then its filters.
_LISTED_BY = ["created_at", "id", "mode", "status"]
_BY_CHANGE = ["updated_at", "id"]
_ABORTED = Q(mode=Mode.REMOTE) & among("ending", ["aborted"]) & lacks("winner")


class GameQuerySet(models.QuerySet["Game"]):
    def delete(self) -> tuple[int, dict[str, int]]:
        with transaction.atomic(self.db):  # The caller's transaction then survives a StaleGame.
            commit.lock_all_before_deleting(self)
            return super().delete()

    # As in Django, there is no `Game.objects.delete()`, and no template can call this.
    delete.queryset_only = True  # type: ignore[attr-defined]
    delete.alters_data = True  # type: ignore[attr-defined]


def open_challenge_between(first: UUID, second: UUID) -> Q:
    # This is spelled out for each sender, so that each half is a look-up in the index.
    from_first = OPEN_CHALLENGE & Q(owner=first, challenged=second)
    from_second = OPEN_CHALLENGE & Q(owner=second, challenged=first)
    return from_first | from_second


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
    last_request = models.CharField(max_length=64, blank=True)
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

    idempotency_key = models.CharField(max_length=255, null=True, blank=True)
    # The fields that the key was first sent with.
    created_with = models.CharField(max_length=128, blank=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    updated_at = models.DateTimeField(default=timezone.now)

    objects = GameQuerySet.as_manager()

    # `delete()` sets this for the receivers of `pre_delete`, to which it can pass no argument.
    deleted_by: Player | None = None

    class Meta(Play.Meta):
        indexes = [
            Index(fields=["owner", *_LISTED_BY], name="game_by_owner"),
            sparse_index("game_by_guest", "guest", *_LISTED_BY, having="guest"),
            sparse_index("game_owner_clock", "owner", "deadline", having="deadline"),
            sparse_index("game_guest_clock", "guest", "deadline", having="deadline"),
            sparse_index("game_clock", "deadline", having="deadline"),
            sparse_index("game_inbox", "awaited", having="awaited"),
            # Only a remote game has `turn_seconds` or a guest.
            sparse_index("game_owner_recent", "owner", *_BY_CHANGE, having="turn_seconds"),
            sparse_index("game_guest_recent", "guest", *_BY_CHANGE, having="guest"),
            sparse_index(
                "game_waiting", "variant", "turn_seconds", "created_at", having="lapses_at"
            ),
            sparse_index("game_by_challenged", "challenged", "status", having="challenged"),
            Index(fields=["owner"], name="game_owner_open", condition=OPEN),
            Index(fields=["guest"], name="game_guest_open", condition=OPEN),
        ]
        constraints = [
            *Play.Meta.constraints,
            UniqueConstraint(fields=["invite"], name="game_invite", condition=has("invite")),
            UniqueConstraint(
                fields=["owner", "idempotency_key"],
                name="game_key",
                condition=has("idempotency_key"),
            ),
            # Nobody can wait for a stranger twice with the same clock.
            UniqueConstraint(
                fields=["owner", "turn_seconds"], name="game_seeker", condition=has("lapses_at")
            ),
            UniqueConstraint(
                fields=["owner", "challenged"], name="game_challenge", condition=OPEN_CHALLENGE
            ),
            check(
                "result_fits_status",
                Q(status__in=[Status.WAITING, Status.IN_PROGRESS]) & lacks("winner", "ending")
                | Q(status=Status.WON) & WON
                | Q(status=Status.DRAWN) & (DRAWN | _ABORTED),
            ),
            check(
                "seats_fit_mode",
                has("owner") & lacks("guest")
                | Q(mode=Mode.REMOTE) & has("guest") & ~Q(owner=F("guest")),
            ),
            check(
                "seed_fits_mode",
                Q(mode=Mode.COMPUTER) & has("seed") | ~Q(mode=Mode.COMPUTER) & lacks("seed"),
            ),
            check(
                "invite_and_clock_fit_mode",
                Q(mode=Mode.REMOTE, turn_seconds__range=(MIN_TURN_SECONDS, MAX_TURN_SECONDS))
                & has("turn_seconds")
                & (has("invite") | Q(matched=True))
                | ~Q(mode=Mode.REMOTE)
                & lacks("invite", "turn_seconds", "deadline", "rematch_offered_by"),
            ),
            check(
                "waits_empty",
                ~Q(status=Status.WAITING) | Q(mode=Mode.REMOTE, squares="") & lacks("guest"),
            ),
            check("clock_runs_in_play", lacks("deadline") | Q(status=Status.IN_PROGRESS)),
            check(
                "rematch_follows_result",
                lacks("rematch_offered_by") | Q(rematch_offered_by__in=MARKS) & has("ending"),
            ),
            check("owner_has_a_mark", Q(owner_mark__in=MARKS)),
            check("rounds_count_from_one", Q(round__gte=1)),
        ]

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        # Django sends a proxy model's signals with that model as their sender.
        pre_delete.connect(commit.before_deleting, cls)

    def __str__(self) -> str:
        return f"Game {self.id}"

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
        """Commits what has changed, with its result, its events and Django's signals.

        Raises StaleGame sooner than overwrite a newer version. `by` is the player who made the
        change, and `request` describes what they asked for, so that a resent copy is recognised.
        """
        if using not in (None, DEFAULT_DB_ALIAS):
            # The service does not play in another database, so this is only a copy.
            super().save(force_insert=force_insert, using=using, update_fields=update_fields)
            return
        if update_fields is not None:
            update_fields = frozenset(update_fields)
            if not update_fields:
                return
            for name in update_fields:
                if not self.attribute_names([name]):
                    raise ValueError(f"update_fields has {name!r}, which is not a field of Game.")

        is_a_copy = self.id != self.stored.get("id", self.id)
        must_exist = force_update or update_fields is not None
        is_new = not must_exist and bool(force_insert or self._state.adding or is_a_copy)
        commit.save(self, is_new=is_new, by=by, request=request, update_fields=update_fields)

    def delete(
        self, using: str | None = None, keep_parents: bool = False, *, by: Player | None = None
    ) -> Any:
        """Raises StaleGame if the game has changed since it was read. `by` is as for `save()`."""
        self.deleted_by = by
        with transaction.atomic(using):  # The caller's transaction then survives a StaleGame.
            return super().delete(using, keep_parents)

    def refresh_from_db(
        self, using: Any = None, fields: Any = None, *rest: Any, **options: Any
    ) -> None:
        version_as_read = self.stored.get("version")
        super().refresh_from_db(using, fields, *rest, **options)
        # A newer version beside older moves would let the next save rewind the game.
        if fields is not None and version_as_read is not None:
            self.stored["version"] = version_as_read

    def clean(self) -> None:
        super().clean()
        rules.check(self)

    def seats(self) -> dict[UUID, Mark]:
        """Each seated player's mark. Not for a local game, where one player holds both."""
        holders = {self.holder_of(mark): mark for mark in Mark}
        return {player_id: mark for player_id, mark in holders.items() if player_id}

    @property
    def addressee_id(self) -> UUID | None:
        """Whom this game challenges. None for any other game, and once they have accepted."""
        return self.challenged_id if self.status == Status.WAITING else None

    def viewer_ids(self) -> set[UUID]:
        """Who may read the game: its players, and whom it challenges unless it is withheld."""
        addressee_id = None if self.is_withheld else self.addressee_id
        return set(filter(None, [self.owner_id, self.guest_id, addressee_id]))

    def mark_of(self, player: Player) -> Mark | None:
        """For a challenged player, this is the mark that they would play."""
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

    def seat_of(self, player: Player) -> Seat | None:
        return {self.owner_id: Seat.OWNER, self.guest_id: Seat.GUEST}.get(player.id)

    def seat_with(self, mark: str) -> Seat:
        return Seat.OWNER if mark == self.owner_mark else Seat.GUEST

    @property
    def last_changed_by_id(self) -> UUID | None:
        """The player who made this version. None if nobody did, or if they have been erased."""
        if self.last_change_by is None:
            return None
        return self.owner_id if self.last_change_by == Seat.OWNER else self.guest_id

    @property
    def finished(self) -> bool:
        return self.ending is not None

    @property
    def both_have_moved(self) -> bool:
        return len(self.moves) >= 2

    @property
    def turn(self) -> Mark | None:
        return self.board.mover if self.status == Status.IN_PROGRESS else None

    @property
    def message(self) -> str:
        if self.turn:
            return f"Player {self.turn}'s Turn"
        if self.winner:
            return f"Player {self.winner} Wins!"
        if self.ending == Ending.ABORTED:
            return "Round Aborted"
        return "Game Drawn!" if self.finished else "Waiting for an Opponent"

    @property
    def invite_expires_at(self) -> datetime | None:
        if self.status != Status.WAITING:
            return None
        return self.lapses_at or self.created_at + INVITE_LIFETIME

    @property
    def due_at(self) -> datetime | None:
        """When time alone will change it: at its deadline, or when its invite expires."""
        return self.deadline or self.invite_expires_at

    @property
    def rated(self) -> bool:
        return self.matched and self.round == 1

    def holder_of(self, mark: Mark) -> UUID | None:
        if self.mode == Mode.LOCAL or mark == self.owner_mark:
            return self.owner_id
        return self.guest_id

    def is_turn_of(self, player: Player) -> bool:
        return self.turn is not None and self.holder_of(self.turn) == player.id

    def only_clock_extended_since(self, version: int | None) -> bool:
        return version == self.version - 1 and self.last_change_type == ChangeType.CLOCK_EXTENDED

    def next_to_act(self) -> UUID | None:
        """In a remote game, who has a move to make or an offer to answer."""
        if self.mode != Mode.REMOTE:
            return None
        if self.rematch_offered_by:
            return self.holder_of(Mark(self.rematch_offered_by).other)
        return self.holder_of(self.turn) if self.turn else None

    def end(self, ending: Ending, winner: Mark | None) -> None:
        """Ends the round in memory. `save()` then records, scores and rates it."""
        self.status = Status.WON if winner else Status.DRAWN
        self.ending = ending
        self.winner = winner
        self.deadline = None

    def begin_next_round(self) -> None:
        """Clears the board in memory. `save()` then starts the clock, or lets the computer open."""
        if self.finished and self.has_changed("ending"):
            raise ValidationError("Save the game first, or this round's result would be lost.")
        self.round += 1
        self.status = Status.IN_PROGRESS
        self.moves = []
        self.computer_reasons = ""
        self.winner = None
        self.ending = None


pre_delete.connect(commit.before_deleting, Game)
