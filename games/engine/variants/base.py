"""All that the rest of the service knows of a game."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, Self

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


class Variant:
    name: str
    description: str
    size: int  # The squares along a side.
    start: Position
    difficulties: Mapping[str, Opponent]  # The weakest comes first.
    solved = False  # If so, a hint is a look-up, and needs no turn among the searches.

    @property
    def levels(self) -> list[Opponent]:
        return list(self.difficulties.values())

    @property
    def default_difficulty(self) -> str:
        """`hard`, or else the strongest. A subclass can name another."""
        return "hard" if "hard" in self.difficulties else self.levels[-1].name

    def hint(self, position: Any) -> Hint:
        """The strongest opponent's move."""
        strongest = self.levels[-1]
        square = strongest.pick(position, seed=0, round_number=0)
        explanation = f"Take {place_of(square, self.size)}: the strongest opponent would."
        return Hint(square, strongest.reason(position), explanation)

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


def place_of(square: int, size: int) -> str:
    row, column = divmod(square, size)
    return f"row {row + 1}, column {column + 1}"
