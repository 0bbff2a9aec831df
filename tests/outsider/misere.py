"""Misère: the classic board, but whoever completes a line loses."""

from dataclasses import dataclass

from games.engine.board import START, Board
from games.engine.opponents import Difficulty
from games.engine.variants.base import Variant


@dataclass(frozen=True)
class MiserePosition:
    board: Board = START

    def __getattr__(self, name):
        return getattr(self.board, name)  # Only the winner differs from classic.

    @property
    def winner(self):
        return self.board.winner and self.board.winner.other

    def play(self, square):
        return MiserePosition(self.board.play(square))


def first_free(position):
    return {position.legal_squares[0]}


def avoid_line(position):
    return {square for square in position.legal_squares if not position.play(square).winner}


class Misere(Variant):
    name = "misere"
    description = "Three in a row loses."
    size = 3
    start = MiserePosition()
    difficulties = {
        "careless": Difficulty("careless", (first_free,), "Takes the first free square."),
        "wary": Difficulty("wary", (avoid_line, first_free), "Avoids a line while it can."),
    }
    default_difficulty = "careless"
