"""Alpha-beta search, bounded by a count of positions so that it repeats on any machine."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import Protocol, Self

from games.engine.board import EMPTY
from games.engine.variants.base import Position

WIN = 1000.0  # estimates of an open position lie between -1 and 1
VARIETY = 0.004  # moves this close count as equal, so that seeds give different games


class Searchable(Position, Protocol):
    @property
    def estimate(self) -> float:
        """How good the position is for the mover. It is WIN or -WIN where the result is plain."""

    @property
    def forced(self) -> bool:
        """Whether the mover has only one sensible move."""

    def after(self, square: int) -> Self:
        """`play`, for a square that is known to be legal."""

    def promising(self, among: Sequence[int] = ()) -> Sequence[int]:
        """The legal squares that are worth searching, the likeliest first."""

    def winning_squares(self) -> Sequence[int]:
        """Where the mover wins at once."""

    def blocking_squares(self) -> Sequence[int]:
        """If a careless move would let the opponent win at once, the careful ones."""

    @property
    def budget(self) -> int:
        """The positions that one search may visit."""


class OutOfBudget(Exception):
    pass


class Search:
    def __init__(self, root: Searchable) -> None:
        self.root, self.budget = root, root.budget

    def best(self, squares: Sequence[int]) -> int:
        """Deepens until the budget is spent. The order of `squares` breaks near ties."""
        moves = list(self.root.promising(squares))
        bonus = {move: VARIETY * (1 - squares.index(move) / len(squares)) for move in moves}
        with suppress(OutOfBudget):
            for depth in range(self.root.cells.count(EMPTY) if moves[1:] else 0):
                top = -inf
                for move in moves.copy():
                    after = self.root.after(move)
                    value = bonus[move] - self.value(after, depth, -inf, bonus[move] - top, 1)
                    if value > top + 1e-9:
                        top = value
                        moves.insert(0, moves.pop(moves.index(move)))
                if abs(top) > WIN / 2:
                    break
        return moves[0]

    def value(self, position: Searchable, depth: int, alpha: float, beta: float, ply: int) -> float:
        if (estimate := position.estimate) in (WIN, -WIN):
            return estimate - ply if estimate > 0 else estimate + ply  # win soon, lose late
        if position.finished or not (depth or position.forced):
            return estimate
        if self.budget < 0:
            raise OutOfBudget
        depth -= not position.forced
        squares = position.promising()
        children = map(position.after, squares)
        if depth > 1:  # far from the leaves, a good order is worth making every child for
            children = iter(sorted(children, key=lambda child: child.estimate))  # type: ignore[assignment]
            self.budget -= len(squares)
        for child in children:
            self.budget -= 1
            value = -self.value(child, depth, -beta, -alpha, ply + 1)
            if value > alpha:
                if value >= beta:
                    return value
                alpha = value
        return alpha
