"""All that the rest of the service knows of a game."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, Protocol, Self

from games.engine.board import Mark
from games.engine.coach import Hint


class Position(Protocol):
    """Immutable. `cells` has `X`, `O` or `-` for each square, row by row."""

    @property
    def cells(self) -> str: ...
    @property
    def mover(self) -> Mark: ...
    @property
    def winner(self) -> Mark | None: ...
    @property
    def finished(self) -> bool: ...
    @property
    def legal_squares(self) -> Sequence[int]: ...
    @property
    def winning_lines(self) -> Sequence[Sequence[int]]: ...
    @property
    def small_boards(self) -> str | None: ...
    def play(self, square: int) -> Self: ...


class Opponent(Protocol):
    """One difficulty. If it `searches`, its picks are slow and wait at the server's gate."""

    @property
    def name(self) -> str: ...
    @property
    def description(self) -> str: ...
    @property
    def rule_names(self) -> list[str]: ...
    @property
    def searches(self) -> bool: ...
    def pick(self, position: Any, /, *, seed: int, round_number: int) -> int: ...
    def reason(self, position: Any, /) -> str: ...


class Reply(NamedTuple):
    square: int
    reason: str


class MoveReview(NamedTuple):
    mistake: bool
    reason: str | None
    explanation: str | None
    better_square: int | None = None  # For a mistake, this is a square that avoids it.


NOTHING_PROVED = MoveReview(False, None, None)
WON = MoveReview(False, "win", "This wins the round.")


class Variant:
    name: str
    description: str
    size: int  # The squares along a side.
    start: Position
    difficulties: Mapping[str, Opponent]  # The weakest comes first.
    solved = False  # If so, hints, reviews and reasons are look-ups, and not searches.

    @property
    def levels(self) -> list[Opponent]:
        return list(self.difficulties.values())

    @property
    def default_difficulty(self) -> str:
        """`hard`, or else the strongest. A subclass can name another."""
        return "hard" if "hard" in self.difficulties else self.levels[-1].name

    def reply(self, position: Any, difficulty: str, *, seed: int, round_number: int) -> Reply:
        """The computer's move, and the name of the rule that chose it."""
        computer = self.difficulties[difficulty]
        square = computer.pick(position, seed=seed, round_number=round_number)
        return Reply(square, computer.reason(position))

    def review(self, squares: Sequence[int]) -> list[MoveReview]:
        """A verdict for each move. Without a search, all that is known is which move won."""
        return [
            WON if after.winner is before.mover else NOTHING_PROVED
            for before, after in pairwise(self.replay(squares))
        ]

    def hint(self, position: Any) -> Hint:
        """The strongest opponent's move."""
        square, reason = self.reply(position, self.levels[-1].name, seed=0, round_number=0)
        explanation = f"Take {place_of(square, self.size)}: the strongest opponent would."
        return Hint(square, reason, explanation, effect="strongest_move")

    def replay(self, squares: Sequence[int]) -> list[Position]:
        """Every position of a round, from the start to the one after the last move."""
        positions = [self.start]
        for square in squares:
            positions.append(positions[-1].play(square))
        return positions

    def position_after(self, squares: Sequence[int]) -> Position:
        """The position after moves that are known to be legal.

        A variant with long games overrides this to skip the positions in between.
        """
        return self.replay(squares)[-1]

    def reasons(self, squares: Sequence[int], difficulty: str, mark: Mark) -> list[str | None]:
        """For each move, the rule that the computer followed as `mark`, or None for the other's."""
        computer = self.difficulties[difficulty]
        positions = self.replay(squares)[:-1]
        return [computer.reason(one) if one.mover is mark else None for one in positions]


def mover_of(number: int) -> Mark:
    """Who makes the move with this number, counted from 0."""
    return Mark.O if number % 2 else Mark.X


def place_of(square: int, size: int) -> str:
    row, column = divmod(square, size)
    return f"row {row + 1}, column {column + 1}"
