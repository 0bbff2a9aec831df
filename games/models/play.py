from functools import lru_cache
from uuid import UUID

from django.db import models
from django.db.models import Q, Value
from django.db.models.functions import Least, Length, StrIndex
from django.db.models.lookups import Exact

from games.engine.board import SQUARES, Board, Mark, replay
from games.engine.opponents import DIFFICULTIES
from games.models.constraints import among, check, choices, lacks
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


# Counted without a regular expression, which SQLite's own tools could not evaluate.
_DISTINCT_SQUARES = sum(Least(StrIndex("squares", Value(str(square))), 1) for square in SQUARES)
WON = among("winner", MARKS) & among("ending", ["line", "resignation", "timeout"])
DRAWN = lacks("winner") & among("ending", ["full_board"])


@lru_cache(maxsize=4096)
def _boards(squares: str) -> tuple[Board, ...]:
    return tuple(replay(map(int, squares)))


class Play(models.Model):
    """What a game in progress and a finished round share. Boards are derived from the moves."""

    mode = models.CharField(max_length=16, choices=Mode)
    difficulty = models.CharField(max_length=16, null=True, choices=choices(DIFFICULTIES))
    squares = models.CharField(max_length=9, blank=True)  # in the order played, such as "048"
    winner = models.CharField(max_length=1, null=True, choices=choices(MARKS))
    ending = models.CharField(max_length=16, null=True, choices=Ending)

    class Meta:
        abstract = True
        constraints = [
            check(
                "difficulty_fits_mode",
                Q(mode=Mode.COMPUTER) & among("difficulty", DIFFICULTIES)
                | Q(mode__in=[Mode.LOCAL, Mode.REMOTE]) & lacks("difficulty"),
            ),
            check("squares_are_distinct", Q(Exact(Length("squares"), _DISTINCT_SQUARES))),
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
