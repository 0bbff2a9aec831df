"""A difficulty's whole strategy for one mark, as a tree."""

from typing import NamedTuple

from games.engine.board import START, Board, Mark
from games.engine.opponents import Difficulty


class Plan(NamedTuple):
    board: Board  # This is the board after the strategy's move.
    move: int | None  # It is None where it is not the strategy's turn, or the game is over.
    answers: dict[int, "Plan"]  # There is one for each square that the opponent could take next.
    beatable: bool  # The opponent has won here, or can go on to win.


def plan(difficulty: Difficulty, mark: Mark, board: Board = START) -> Plan:
    """Returns the tree of this difficulty's moves as `mark`, against every reply.

    Where a rule offers several squares, the plan takes the lowest.
    """
    move = None
    if board.mover is mark and not board.finished:
        move = min(difficulty.squares(board))
        board = board.play(move)
    answers = {square: plan(difficulty, mark, board.play(square)) for square in board.legal_squares}
    beatable = board.winner is mark.other or any(answer.beatable for answer in answers.values())
    return Plan(board, move, answers, beatable)
