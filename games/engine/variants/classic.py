from collections.abc import Sequence

from games.engine import coach, solver
from games.engine.board import START, Board, replay
from games.engine.opponents import DIFFICULTIES
from games.engine.variants.base import MoveReview, Variant


class Classic(Variant):
    name = "classic"
    description = "Three in a row wins, on 3 by 3 squares."
    size = 3
    start = START
    difficulties = DIFFICULTIES
    solved = True

    def hint(self, position: Board) -> coach.Hint:
        return coach.hint(position)

    def review(self, squares: Sequence[int]) -> list[MoveReview]:
        reviews = []
        for board, square in zip(replay(squares), squares, strict=False):
            mistake = square not in solver.safe_squares(board)
            reason, explanation = coach.verdict(board, square)
            better_square = coach.hint(board).square if mistake else None
            reviews.append(MoveReview(mistake, reason, explanation, better_square))
        return reviews
