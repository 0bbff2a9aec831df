"""Alpha-beta search, bounded by a count of positions so that it repeats on any machine."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import Protocol, Self

from games.engine.board import EMPTY
from games.engine.variants.base import Position

WIN = 1000.0  # The estimate of an undecided position lies between -1 and 1.
VARIETY = 0.004  # Moves this close count as equal, so that different seeds give different games.
ROUNDING = 1e-9  # A smaller difference between two values is only the error of floating point.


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


def _never_quiet(position: Searchable, square: int) -> float | None:
    return None


class Search:
    def __init__(self, root: Searchable) -> None:
        self.root = root
        self.budget = root.budget
        # A position may offer `quiet_estimate_after(square)`, a quick `after(square).estimate`.
        # It gives None for a move that wins, ends the round or forces a reply. It is not part of
        # Searchable, because positions that others have written against that protocol lack it.
        self.quiet_estimate_after = getattr(type(root), "quiet_estimate_after", _never_quiet)

    def best(self, squares: Sequence[int]) -> int:
        """Returns the best of these squares, searching one move deeper until the budget is spent.

        Each square gets a tiny bonus for being early in `squares`, which breaks near ties.
        """
        moves = list(self.root.promising(squares))
        if len(moves) == 1:
            return moves[0]
        earliness = {move: 1 - squares.index(move) / len(squares) for move in moves}
        bonus = {move: VARIETY * earliness[move] for move in moves}
        with suppress(OutOfBudget):
            for depth in range(self.root.cells.count(EMPTY)):
                best_value = self._put_best_first(moves, bonus, depth)
                if abs(best_value) > WIN / 2:
                    break  # The round is won or lost, so looking further would change nothing.
        return moves[0]

    def _put_best_first(self, moves: list[int], bonus: dict[int, float], depth: int) -> float:
        """Searches each move to this depth, moves the best to the front, and returns its value.

        The list is reordered as it goes, so a pass that runs out of budget still counts.
        """
        best_value = -inf
        for move in moves.copy():
            after = self.root.after(move)
            # If the opponent's value reaches `cutoff`, this move is no better than the best so far.
            cutoff = bonus[move] - best_value
            opponents_value = self.value(after, depth, alpha=-inf, beta=cutoff, ply=1)
            value = bonus[move] - opponents_value
            if value > best_value + ROUNDING:
                best_value = value
                moves.remove(move)
                moves.insert(0, move)
        return best_value

    def value(self, position: Searchable, depth: int, alpha: float, beta: float, ply: int) -> float:
        """The position's value for its mover, which is exact only between `alpha` and `beta`.

        `ply` counts the moves from the root, so that the winner hurries and the loser stalls.
        """
        estimate = position.estimate
        if estimate == WIN:
            return WIN - ply
        if estimate == -WIN:
            return -WIN + ply
        if position.finished:
            return estimate
        # A forced reply uses no depth.
        if not position.forced:
            if depth == 0:
                return estimate
            depth -= 1
        if self.budget < 0:
            raise OutOfBudget

        for square in self._in_order(position, depth):
            self.budget -= 1
            # Most positions are leaves, and a quiet leaf is judged without being made.
            leaf = self.quiet_estimate_after(position, square) if depth == 0 else None
            if leaf is None:
                value = -self.value(position.after(square), depth, -beta, -alpha, ply + 1)
            else:
                value = -leaf
            if value > alpha:
                if value >= beta:
                    return value
                alpha = value
        return alpha

    def _in_order(self, position: Searchable, depth: int) -> Sequence[int]:
        """Returns the squares to search, with the likeliest first so that more can be skipped."""
        squares = position.promising()
        if depth <= 1:
            return squares

        def estimate_after(square: int) -> float:
            quiet = self.quiet_estimate_after(position, square)
            return position.after(square).estimate if quiet is None else quiet

        # Far from the leaves, a good order is worth the cost of judging every move. Each estimate
        # is for the opponent, who moves next, so the lowest is the best.
        self.budget -= len(squares)
        return sorted(squares, key=estimate_after)
