"""The rules: an immutable board, its legal squares and its outcome."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property

Line = tuple[int, int, int]

EMPTY = "-"
SQUARES = range(9)
LINES: tuple[Line, ...] = (
    (0, 1, 2),
    (0, 3, 6),
    (0, 4, 8),
    (1, 4, 7),
    (2, 4, 6),
    (2, 5, 8),
    (3, 4, 5),
    (6, 7, 8),
)


class Mark(StrEnum):
    X = "X"
    O = "O"  # noqa: E741

    @property
    def other(self) -> "Mark":
        return Mark.O if self is Mark.X else Mark.X


class MalformedBoard(ValueError):
    """The text does not spell a board."""


class IllegalPlay(ValueError):
    """The rules do not allow this move, or no legal game reaches this board."""


@dataclass(frozen=True)
class Board:
    """Nine characters, square 0 first, such as `X---O---X`."""

    cells: str = EMPTY * 9
    small_boards = None  # Only ultimate has any.

    def __str__(self) -> str:
        return self.cells

    @cached_property
    def winning_lines(self) -> tuple[Line, ...]:
        cells = self.cells
        return tuple((a, b, c) for a, b, c in LINES if cells[a] == cells[b] == cells[c] != EMPTY)

    @cached_property
    def winner(self) -> Mark | None:
        return Mark(self.cells[self.winning_lines[0][0]]) if self.winning_lines else None

    @cached_property
    def legal_squares(self) -> tuple[int, ...]:
        return () if self.winner else self.squares_of(EMPTY)

    @cached_property
    def mover(self) -> Mark:
        """Who moves next, or would if the game were not over."""
        return Mark.X if self.cells.count(EMPTY) % 2 else Mark.O

    @property
    def finished(self) -> bool:
        return not self.legal_squares

    def squares_of(self, cell: str) -> tuple[int, ...]:
        return tuple(square for square in SQUARES if self.cells[square] == cell)

    def play(self, square: int) -> "Board":
        if square in self.legal_squares:
            return self.with_mark(self.mover, square)
        if square not in SQUARES:
            raise IllegalPlay(f"there is no square {square}; squares are 0 to 8")
        raise IllegalPlay("the game is over" if self.finished else f"square {square} is taken")

    def with_mark(self, mark: Mark, square: int) -> "Board":
        """The board with one more mark, whoever's turn it is: for asking "what if"."""
        return _shared(self.cells[:square] + mark + self.cells[square + 1 :])


# One instance for each board, so that its properties are worked out once.
_shared = cache(Board)

START = _shared(EMPTY * 9)


def replay(squares: Iterable[int]) -> list[Board]:
    """Every board of a game, from the empty one to the one after the last move."""
    boards = [START]
    for number, square in enumerate(squares, start=1):
        try:
            boards.append(boards[-1].play(square))
        except IllegalPlay as error:
            raise IllegalPlay(f"Move {number} is not legal: {error}.") from None
    return boards


def parse_board(text: str) -> Board:
    """Read a board in either case, with `-`, `.` or `_` for an empty square."""
    cells = text.upper().replace(".", EMPTY).replace("_", EMPTY)
    if len(cells) != len(SQUARES) or not set(cells) <= {*Mark, EMPTY}:
        raise MalformedBoard("A board is nine characters, each X, O or -, such as X---O---X.")

    crosses = cells.count(Mark.X)
    noughts = cells.count(Mark.O)
    if crosses - noughts not in (0, 1):
        raise IllegalPlay(
            f"The counts are impossible: X has {crosses} marks and O has {noughts}. "
            "X moves first, so X has as many as O or one more."
        )
    board = _shared(cells)
    if len({cells[line[0]] for line in board.winning_lines}) > 1:
        raise IllegalPlay("There are two winners, but a game ends at its first completed line.")
    if board.winner is board.mover:
        raise IllegalPlay(
            f"{board.mover.other} played after {board.winner} had won, but a win ends the game."
        )
    return board
