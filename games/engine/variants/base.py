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
    size: int  # squares along a side
    start: Position
    difficulties: Mapping[str, Opponent]  # weakest first
    solved = False  # so that hints are look-ups, and the coach can review a round

    @property
    def levels(self) -> list[Opponent]:
        return list(self.difficulties.values())

    def hint(self, position: Any) -> Hint:
        raise NotImplementedError

    def replay(self, squares: Sequence[int]) -> list[Position]:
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
