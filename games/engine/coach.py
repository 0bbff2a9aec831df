"""Hints and reviews: the solver's verdicts, in sentences that a child could follow."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.engine.board import Board, Line, Mark, replay
from games.engine.opponents import NEWELL_SIMON, block, block_fork, fork, win
from games.engine.solver import Value, best_squares, forecast, forecast_move, safe_squares
from games.engine.tactics import fork_squares, threats

SQUARE_NAMES = (
    *("the top left", "the top middle", "the top right"),
    *("the middle left", "the centre", "the middle right"),
    *("the bottom left", "the bottom middle", "the bottom right"),
)
LINE_NAMES: dict[Line, str] = {
    (0, 1, 2): "the top row",
    (3, 4, 5): "the middle row",
    (6, 7, 8): "the bottom row",
    (0, 3, 6): "the left column",
    (1, 4, 7): "the middle column",
    (2, 5, 8): "the right column",
    (0, 4, 8): "the diagonal from the top left",
    (2, 4, 6): "the diagonal from the top right",
}


class Hint(NamedTuple):
    square: int
    reason: str
    explanation: str


class ReviewedMove(NamedTuple):
    mark: Mark
    square: int
    value_before: Value
    value_after: Value
    mistake: bool
    safe_squares: list[int]
    explanation: str


def hint(board: Board) -> Hint:
    """The solver says which squares are best; Newell and Simon's rules only choose among them."""
    best = best_squares(board)
    square, rule = next((min(fits), rule) for rule in NEWELL_SIMON if (fits := rule(board) & best))
    name, effect, reason = SQUARE_NAMES[square], _effect(board, square), rule.__name__

    value = forecast(board).value
    if value is Value.LOSS:
        warning = f"{board.mover.other} can win whatever you do"
        return Hint(square, reason, f"{warning}, but take {name}: it {effect}.")
    if value is Value.WIN and rule not in (win, block, fork):
        reason = "force_win"
    return Hint(square, reason, f"Take {name}: it {effect}.")


def review(squares: Sequence[int]) -> list[ReviewedMove]:
    return list(map(review_move, replay(squares), squares))


def review_move(board: Board, square: int) -> ReviewedMove:
    before, after = forecast(board).value, forecast_move(board, square).value
    mistake = after is not before
    if mistake:
        explanation = _fault(board, square)
    elif before is Value.LOSS:
        explanation = f"No move can save {board.mover} now, unless {board.mover.other} slips."
    else:
        explanation = f"This {_effect(board, square)}."
    safe = sorted(safe_squares(board))
    return ReviewedMove(board.mover, square, before, after, mistake, safe, explanation)


def _effect(board: Board, square: int) -> str:
    """What a safe move does, as words to follow "it" or "this"."""
    me, them, after = board.mover, board.mover.other, board.play(square)
    value = forecast_move(board, square).value
    threatened = _names(line for _, line in threats(after, me))

    if after.winner:
        return f"completes {_names(after.winning_lines)} and wins"
    if after.finished:
        return "fills the board for a draw"
    if value is Value.WIN and square in fork(board):
        return f"threatens {threatened} at once, and {them} can only stop one"
    if square in block(board):
        blocked = _names(line for gap, line in threats(board, them) if gap == square)
        return f"stops {them} completing {blocked}"
    if value is Value.WIN:
        if threatened:
            return f"makes {them} block {threatened}, and then {me} can force a win"
        return f"leads to two threats at once, whatever {them} does"
    if square in fork_squares(board, them) and not fork_squares(after, them):
        return f"stops {them} making two threats at once there"
    if threatened and square in block_fork(board):
        return f"threatens {threatened}, so {them} must block instead of making two threats at once"
    if threatened:
        return f"threatens {threatened}, so {them} must block"
    return f"is safe, because {them} cannot force a win after it"


def _fault(board: Board, square: int) -> str:
    """Why a move is a mistake: the win that it gives away, or else the one that it misses."""
    after = board.play(square)
    if forecast_move(board, square).value is Value.LOSS:
        gift = f"lets {after.mover} {_way_to_win(after)}"
        missed = f"misses a win at {SQUARE_NAMES[hint(board).square]} and "
        return f"This {missed if forecast(board).value is Value.WIN else ''}{gift}."
    return f"This misses the chance to {_way_to_win(board)}."


def _way_to_win(board: Board) -> str:
    square = hint(board).square
    name = SQUARE_NAMES[square]
    if lines := board.play(square).winning_lines:
        return f"complete {_names(lines)} by taking {name}"
    return f"fork at {name}" if square in fork(board) else f"force a win, starting at {name}"


def _names(lines: Iterable[Line]) -> str:
    names = [LINE_NAMES[line] for line in lines]
    return " and ".join(names).replace(" and ", ", ", max(len(names) - 2, 0))
