"""Perfect play, symmetry and odds."""

from collections.abc import Callable, Collection
from enum import StrEnum
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from games.engine.board import Board, Mark

# The squares that a player might take on a board, each as likely as the next.
Policy = Callable[[Board], Collection[int]]


class Value(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"

    @property
    def opposite(self) -> "Value":
        return {Value.WIN: Value.LOSS, Value.LOSS: Value.WIN}.get(self, self)


class Forecast(NamedTuple):
    """How a game ends for the mover, with perfect play on both sides."""

    value: Value
    moves_to_end: int

    @property
    def merit(self) -> tuple[int, int]:
        """Higher is better: the winner hurries and the loser stalls."""
        if self.value is Value.WIN:
            return 1, -self.moves_to_end
        return (0 if self.value is Value.DRAW else -1), self.moves_to_end


@cache
def forecast(board: Board) -> Forecast:
    if board.finished:
        return Forecast(Value.LOSS if board.winner else Value.DRAW, 0)
    moves = (forecast_move(board, square) for square in board.legal_squares)
    return max(moves, key=lambda move: move.merit)


def forecast_move(board: Board, square: int) -> Forecast:
    reply = forecast(board.play(square))
    return Forecast(reply.value.opposite, reply.moves_to_end + 1)


def safe_squares(board: Board) -> set[int]:
    """The squares that keep the result that perfect play gives."""
    value = forecast(board).value
    return {square for square in board.legal_squares if forecast_move(board, square).value is value}


def best_squares(board: Board) -> set[int]:
    """The safe squares that win soonest or lose latest."""
    best = forecast(board)
    return {square for square in board.legal_squares if forecast_move(board, square) == best}


def at_random(board: Board) -> Collection[int]:
    return board.legal_squares


@cache
def win_rate(board: Board, mark: Mark, policy: Policy) -> Fraction:
    """The exact chance that `mark` wins by following `policy` against random play."""
    if board.finished:
        return Fraction(board.winner is mark)
    squares = policy(board) if board.mover is mark else board.legal_squares
    rates = [win_rate(board.play(square), mark, policy) for square in squares]
    return sum(rates, Fraction()) / len(rates)


@cache
def can_lose(board: Board, mark: Mark, policy: Policy) -> bool:
    """Whether any opponent at all can beat `mark` following `policy`."""
    if board.finished:
        return board.winner is mark.other
    squares = policy(board) if board.mover is mark else board.legal_squares
    return any(can_lose(board.play(square), mark, policy) for square in squares)


def canonical(board: Board) -> Board:
    """The first, in ASCII order, of the board's eight rotations and reflections."""
    quarter_turn = (6, 3, 0, 7, 4, 1, 8, 5, 2)
    mirror = (2, 1, 0, 5, 4, 3, 8, 7, 6)
    cells = board.cells
    images = []
    for _ in range(4):
        cells = "".join(cells[square] for square in quarter_turn)
        images += [cells, "".join(cells[square] for square in mirror)]
    return Board(min(images))
