from collections.abc import Sequence
from functools import lru_cache
from uuid import UUID

from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.db import models
from django.db.models import Q

from games.engine.board import Mark
from games.engine.variants import DEFAULT, VARIANTS, difficulty_names
from games.engine.variants.base import Position, Variant
from games.models.constraints import among, check, choices, has, lacks
from games.models.player import Player

MARKS = [mark.value for mark in Mark]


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
    ABORTED = "aborted"


# An aborted round has no result. Every other ending is in one of these lists.
WINNING_ENDINGS = [
    Ending.LINE,
    Ending.RESIGNATION,
    Ending.TIMEOUT,
]
DRAWING_ENDINGS = [
    Ending.FULL_BOARD,
]

for _ending in Ending:
    if _ending not in (*WINNING_ENDINGS, *DRAWING_ENDINGS, Ending.ABORTED):
        raise ImproperlyConfigured(
            f"Add Ending.{_ending.name} to WINNING_ENDINGS or DRAWING_ENDINGS in {__name__}."
        )

IS_WON = among("winner", MARKS) & among("ending", WINNING_ENDINGS)
IS_DRAWN = lacks("winner") & among("ending", DRAWING_ENDINGS)


def variant_choices() -> list[tuple[str, str]]:
    """A callable, so that a new variant needs no migration."""
    return choices(VARIANTS)


def difficulty_choices() -> list[tuple[str, str]]:
    return choices(difficulty_names())


def _digits(variant: str) -> int:
    """The number of digits in which each of this variant's moves is stored."""
    return len(str(VARIANTS[variant].size ** 2 - 1))


# One request reads a game's moves and board many times, so the latest few are remembered.
@lru_cache(maxsize=128)
def moves_of(variant: str, squares: str) -> tuple[int, ...]:
    digits = _digits(variant)
    return tuple(int(squares[at : at + digits]) for at in range(0, len(squares), digits))


def squares_of(variant: str, moves: Sequence[int]) -> str:
    """Returns the text in which these moves are stored, which `moves_of` reads back."""
    digits = _digits(variant)
    return "".join(f"{square:0{digits}}" for square in moves)


@lru_cache(maxsize=128)
def position_of(variant: str, squares: str) -> Position:
    return VARIANTS[variant].position_after(moves_of(variant, squares))


@lru_cache(maxsize=512)
def _reasons(variant: str, squares: str, difficulty: str, mark: Mark) -> list[str | None]:
    return VARIANTS[variant].reasons(moves_of(variant, squares), difficulty, mark)


class Play(models.Model):
    """What a game in progress and a finished round share. Boards are derived from the moves."""

    variant = models.CharField(max_length=32, default=DEFAULT, choices=variant_choices)
    mode = models.CharField(max_length=16, choices=Mode)
    difficulty = models.CharField(max_length=32, null=True, blank=True, choices=difficulty_choices)
    # In the order played, each with as many digits as the last square has: "048", or "112007".
    squares = models.TextField(blank=True)
    # The rule behind each of the computer's moves, with spaces between. A solved game needs none
    # unless its difficulty changes, and rounds from before 1.2.0 have none.
    computer_reasons = models.TextField(blank=True, default="")
    winner = models.CharField(max_length=1, null=True, blank=True, choices=choices(MARKS))
    ending = models.CharField(max_length=16, null=True, blank=True, choices=Ending)
    x_rating_change = models.SmallIntegerField(null=True, blank=True)

    class Meta:
        abstract = True
        constraints = [
            check(
                "difficulty_fits_mode",
                Q(mode=Mode.COMPUTER) & has("difficulty")
                | Q(mode__in=[Mode.LOCAL, Mode.REMOTE]) & lacks("difficulty"),
            ),
        ]

    def clean(self) -> None:
        variant = VARIANTS.get(self.variant)
        if variant and self.difficulty and self.difficulty not in variant.difficulties:
            raise ValidationError({"difficulty": f"{self.variant} has no such difficulty."})

    @property
    def is_remote(self) -> bool:
        return self.mode == Mode.REMOTE

    @property
    def rules(self) -> Variant:
        return VARIANTS[self.variant]

    @property
    def size(self) -> int:
        return self.rules.size

    @property
    def range_of_squares(self) -> str:
        return f"Squares are 0 to {self.size**2 - 1}."

    @property
    def moves(self) -> list[int]:
        return list(moves_of(self.variant, self.squares))

    @property
    def board(self) -> Position:
        return position_of(self.variant, self.squares)

    @property
    def small_boards(self) -> str | None:
        return self.board.small_boards

    @property
    def winning_lines(self) -> Sequence[Sequence[int]]:
        return self.board.winning_lines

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

    def outcome_for(self, mark: Mark) -> str:
        """Returns `win`, `loss`, `draw` or `aborted`, for a round that has ended."""
        if self.ending in WINNING_ENDINGS:
            return "win" if self.winner == mark else "loss"
        return "draw" if self.ending in DRAWING_ENDINGS else "aborted"

    def rating_change_of(self, mark: Mark) -> int | None:
        if self.x_rating_change is None:
            return None
        return self.x_rating_change if mark is Mark.X else -self.x_rating_change

    def reasons(self) -> list[str | None]:
        """Returns, for each move, the rule that the computer followed, or None for a person's."""
        reasons: list[str | None] = [None] * len(self.moves)
        if not self.difficulty:
            return reasons
        computers_mark = Mark.O if self.holder_of(Mark.X) else Mark.X
        computers_first_turn = 0 if computers_mark is Mark.X else 1
        computers_turns = range(computers_first_turn, len(reasons), 2)
        stored = self.computer_reasons.split()
        if len(stored) < len(computers_turns):
            # A solved game stores no reasons, and nor did rounds from before 1.2.0.
            return list(_reasons(self.variant, self.squares, self.difficulty, computers_mark))
        # After an undo, more reasons are stored than there are turns.
        for turn, reason in zip(computers_turns, stored, strict=False):
            reasons[turn] = reason
        return reasons

    def add_reason(self, reason: str) -> None:
        """Stores the reason for the move that the computer is about to make."""
        if self.rules.solved and not self.computer_reasons:
            return  # In a solved game, `reasons` works it out again from the board.
        earlier = [one for one in self.reasons() if one]
        self.computer_reasons = " ".join([*earlier, reason])
