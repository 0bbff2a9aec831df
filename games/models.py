"""What is stored, and the invariants that the database holds it to."""

from collections.abc import Collection
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any, Self
from uuid import UUID, uuid4

from django.db import models
from django.db.models import CheckConstraint, F, Index, Q, UniqueConstraint, Value
from django.db.models.functions import Least, Length, StrIndex
from django.db.models.lookups import Exact
from django.utils import timezone

from games.engine.board import SQUARES, Board, Mark, replay
from games.engine.opponents import DIFFICULTIES

INVITE_LIFETIME = timedelta(hours=24)
HUMAN = "human"
OPPONENTS = [*DIFFICULTIES, HUMAN]  # in the order that scores are listed
MARKS = [mark.value for mark in Mark]
MAX_NAME_LENGTH = 40
MAX_SEED = 2**31 - 1
MIN_TURN_SECONDS, MAX_TURN_SECONDS = 5, 7 * 24 * 3600


class Mode(models.TextChoices):
    COMPUTER = "computer"
    LOCAL = "local"
    REMOTE = "remote"


class Status(models.TextChoices):
    WAITING = "waiting"
    IN_PROGRESS = "in_progress"
    WON = "won"
    DRAWN = "drawn"


class Ending(models.TextChoices):
    LINE = "line"
    FULL_BOARD = "full_board"
    RESIGNATION = "resignation"
    TIMEOUT = "timeout"


def _choices(words: Collection[str]) -> list[tuple[str, str]]:
    return [(word, word) for word in words]


def _check(name: str, condition: Q) -> CheckConstraint:
    return CheckConstraint(name=f"%(class)s_{name}", condition=condition)


def _among(field: str, values: Collection[str]) -> Q:
    # SQL lets a check pass on NULL, so NULL has to be ruled out by name.
    return Q(**{f"{field}__isnull": False, f"{field}__in": list(values)})


def _has(*fields: str) -> Q:
    return Q(**{f"{field}__isnull": False for field in fields})


def _lacks(*fields: str) -> Q:
    return Q(**{f"{field}__isnull": True for field in fields})


# Counted without a regular expression, which SQLite's own tools could not evaluate.
_DISTINCT_SQUARES = sum(Least(StrIndex("squares", Value(str(square))), 1) for square in SQUARES)
_WON = _among("winner", MARKS) & _among("ending", ["line", "resignation", "timeout"])
_DRAWN = _lacks("winner") & _among("ending", ["full_board"])
# A list's order, then its filters, so that it passes over games without reading their rows.
_LISTED_BY = ["created_at", "id", "mode", "status"]


@lru_cache(maxsize=4096)
def _boards(squares: str) -> tuple[Board, ...]:
    return tuple(replay(map(int, squares)))


class Player(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    token_hash = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    seen_at = models.DateTimeField("last seen (to the day)", default=timezone.now)

    class Meta:
        constraints = [UniqueConstraint(fields=["token_hash"], name="player_token")]

    def __str__(self) -> str:
        # Not the name: the admin's log keeps this text after the player is erased.
        return f"Player {self.id}"


class Play(models.Model):
    """What a game in progress and a finished round share. Boards are derived from the moves."""

    mode = models.CharField(max_length=16, choices=Mode)
    difficulty = models.CharField(max_length=16, null=True, choices=_choices(DIFFICULTIES))
    squares = models.CharField(max_length=9, blank=True)  # in the order played, such as "048"
    winner = models.CharField(max_length=1, null=True, choices=_choices(MARKS))
    ending = models.CharField(max_length=16, null=True, choices=Ending)

    class Meta:
        abstract = True
        constraints = [
            _check(
                "difficulty_fits_mode",
                Q(mode=Mode.COMPUTER) & _among("difficulty", DIFFICULTIES)
                | Q(mode__in=[Mode.LOCAL, Mode.REMOTE]) & _lacks("difficulty"),
            ),
            _check("squares_are_distinct", Q(Exact(Length("squares"), _DISTINCT_SQUARES))),
        ]

    @property
    def moves(self) -> list[int]:
        return [int(square) for square in self.squares]

    @property
    def board(self) -> Board:
        return _boards(self.squares)[-1]

    def holder_of(self, mark: Mark) -> UUID | None:
        """Who plays this mark. None for the computer, or an empty seat."""
        raise NotImplementedError

    def mark_of(self, player: Player) -> Mark | None:
        """None in a local game, where one player holds both."""
        if self.mode == Mode.LOCAL:
            return None
        return Mark.X if self.holder_of(Mark.X) == player.id else Mark.O

    def opponent_of(self, player: Player) -> UUID | None:
        mark = self.mark_of(player)
        return self.holder_of(mark.other) if mark else None

    def reasons(self) -> list[str | None]:
        """For each move, the rule that the computer followed. None for a person's."""
        computer = DIFFICULTIES.get(self.difficulty or "")
        return [
            computer.choice(board).reason if computer and not self.holder_of(board.mover) else None
            for board in _boards(self.squares)[:-1]
        ]


class Game(Play):
    """A table that players sit at for any number of rounds, with the current round on it."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    # Protected, so that nobody leaves a game except through `players.delete`.
    owner = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+", db_index=False)
    guest = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+", db_index=False)
    owner_mark = models.CharField(max_length=1, default=Mark.X.value)
    seed = models.PositiveIntegerField(null=True)

    round = models.PositiveIntegerField(default=1)
    version = models.PositiveIntegerField(default=0)
    status = models.CharField(max_length=16, choices=Status, default=Status.IN_PROGRESS)
    last_change = models.CharField(max_length=64, blank=True)  # to recognise its repeat

    invite = models.CharField(max_length=16, null=True)  # kept after use, to tell a latecomer so
    turn_seconds = models.PositiveIntegerField(null=True)
    deadline = models.DateTimeField(null=True)
    rematch_offered_by = models.CharField(max_length=1, null=True)

    idempotency_key = models.CharField(max_length=255, null=True)
    created_with = models.CharField(max_length=128, blank=True)  # what the key was first sent with
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    updated_at = models.DateTimeField(default=timezone.now)

    _stored: dict[str, Any]

    class Meta(Play.Meta):
        indexes = [
            Index(fields=["owner", *_LISTED_BY], name="game_by_owner"),
            Index(fields=["guest", *_LISTED_BY], name="game_by_guest", condition=_has("guest")),
            Index(
                fields=["owner", "deadline"], name="game_owner_clock", condition=_has("deadline")
            ),
            Index(
                fields=["guest", "deadline"], name="game_guest_clock", condition=_has("deadline")
            ),
        ]
        constraints = [
            *Play.Meta.constraints,
            UniqueConstraint(fields=["invite"], name="game_invite", condition=_has("invite")),
            UniqueConstraint(
                fields=["owner", "idempotency_key"],
                name="game_key",
                condition=_has("idempotency_key"),
            ),
            _check(
                "result_fits_status",
                Q(status__in=[Status.WAITING, Status.IN_PROGRESS]) & _lacks("winner", "ending")
                | Q(status=Status.WON) & _WON
                | Q(status=Status.DRAWN) & _DRAWN,
            ),
            _check(
                "seats_fit_mode",
                _has("owner") & _lacks("guest")
                | Q(mode=Mode.REMOTE) & _has("guest") & ~Q(owner=F("guest")),
            ),
            _check(
                "seed_fits_mode",
                Q(mode=Mode.COMPUTER) & _has("seed") | ~Q(mode=Mode.COMPUTER) & _lacks("seed"),
            ),
            _check(
                "invite_and_clock_fit_mode",
                Q(mode=Mode.REMOTE, turn_seconds__range=(MIN_TURN_SECONDS, MAX_TURN_SECONDS))
                & _has("invite", "turn_seconds")
                | ~Q(mode=Mode.REMOTE)
                & _lacks("invite", "turn_seconds", "deadline", "rematch_offered_by"),
            ),
            _check(
                "waits_empty",
                ~Q(status=Status.WAITING) | Q(mode=Mode.REMOTE, squares="") & _lacks("guest"),
            ),
            _check("clock_runs_in_play", _lacks("deadline") | Q(status=Status.IN_PROGRESS)),
            _check(
                "rematch_follows_result",
                _lacks("rematch_offered_by") | Q(rematch_offered_by__in=MARKS) & _has("ending"),
            ),
            _check("owner_has_a_mark", Q(owner_mark__in=MARKS)),
            _check("rounds_count_from_one", Q(round__gte=1)),
        ]

    def __str__(self) -> str:
        return f"Game {self.id}"

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any]) -> Self:
        game = super().from_db(db, field_names, values)
        game._stored = dict(zip(field_names, values, strict=True))
        return game

    def changes(self) -> dict[str, Any]:
        """The fields that differ from the row as it was read."""
        now = vars(self)
        return {name: now[name] for name, value in self._stored.items() if now[name] != value}

    @property
    def finished(self) -> bool:
        return self.ending is not None

    @property
    def turn(self) -> Mark | None:
        return self.board.mover if self.status == Status.IN_PROGRESS else None

    @property
    def invite_expires_at(self) -> datetime | None:
        return self.created_at + INVITE_LIFETIME if self.status == Status.WAITING else None

    def holder_of(self, mark: Mark) -> UUID | None:
        return (
            self.owner_id if self.mode == Mode.LOCAL or mark == self.owner_mark else self.guest_id
        )

    def is_turn_of(self, player: Player) -> bool:
        return self.turn is not None and self.holder_of(self.turn) == player.id

    def end(self, ending: Ending, winner: Mark | None) -> None:
        self.status = Status.WON if winner else Status.DRAWN
        self.ending, self.winner, self.deadline = ending, winner, None


class Round(Play):
    """A finished round. It never changes, except that a deleted player's seat is emptied."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    player_x = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    player_o = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    finished_at = models.DateTimeField(db_index=True)

    class Meta(Play.Meta):
        indexes = [
            Index(fields=["game", "finished_at", "id"], name="round_by_game"),
            Index(
                fields=["player_x", "finished_at", "id"],
                name="round_by_x",
                condition=_has("player_x"),
            ),
            Index(
                fields=["player_o", "finished_at", "id"],
                name="round_by_o",
                condition=_has("player_o"),
            ),
        ]
        constraints = [
            *Play.Meta.constraints,
            UniqueConstraint(fields=["game", "number"], name="round_is_recorded_once"),
            _check("has_a_result", _WON | _DRAWN),
            _check("numbers_count_from_one", Q(number__gte=1)),
        ]

    def __str__(self) -> str:
        return f"Round {self.number} of game {self.game_id}"

    def holder_of(self, mark: Mark) -> UUID | None:
        return self.player_x_id if mark is Mark.X else self.player_o_id


class Score(models.Model):
    """One player's results against one opponent, since they last reset them."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="scores", db_index=False)
    opponent = models.CharField(max_length=16, choices=_choices(OPPONENTS))
    wins = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    reset_at = models.DateTimeField(null=True)
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            UniqueConstraint(fields=["player", "opponent"], name="score_for_each_opponent"),
            _check("opponent_is_known", Q(opponent__in=OPPONENTS)),
        ]

    def __str__(self) -> str:
        return f"Score of player {self.player_id} against {self.opponent}"

    @property
    def played(self) -> int:
        return self.wins + self.losses + self.draws
