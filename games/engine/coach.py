"""Hints and reviews: the solver's verdicts, in sentences that a child could follow."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.engine.board import Board, Line, Mark, replay
from games.engine.opponents import NEWELL_SIMON, block, block_fork, fork, win
from games.engine.solver import Value, best_squares, forecast, forecast_move, safe_squares
from games.engine.tactics import fork_squares, threats

SQUARE_NAMES = (
    "the top left",
    "the top middle",
    "the top right",
    "the middle left",
    "the centre",
    "the middle right",
    "the bottom left",
    "the bottom middle",
    "the bottom right",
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


class Verdict(NamedTuple):
    reason: str
    explanation: str


VERDICTS = (
    "win",
    "fill_board",
    "fork",
    "block",
    "force_win",
    "block_fork",
    "threat",
    "safe",
    "lost",
    "miss_win",
    "miss_fork",
    "miss_forced_win",
    "allow_win",
    "allow_fork",
    "allow_forced_win",
)


class ReviewedMove(NamedTuple):
    mark: Mark
    square: int
    value_before: Value
    value_after: Value
    mistake: bool
    safe_squares: list[int]
    reason: str
    explanation: str


def hint(board: Board) -> Hint:
    """The solver says which squares are best; Newell and Simon's rules only choose among them."""
    best = best_squares(board)
    rule = next(rule for rule in NEWELL_SIMON if rule(board) & best)
    square = min(rule(board) & best)
    reason = rule.__name__
    name = SQUARE_NAMES[square]
    _, effect = _effect(board, square)

    value = forecast(board).value
    if value is Value.LOSS:
        warning = f"{board.mover.other} can win whatever you do"
        return Hint(square, reason, f"{warning}, but take {name}: it {effect}.")
    if value is Value.WIN and rule not in (win, block, fork):
        reason = "force_win"
    return Hint(square, reason, f"Take {name}: it {effect}.")


def review(squares: Sequence[int]) -> list[ReviewedMove]:
    boards_before = replay(squares)[:-1]
    return [review_move(*move) for move in zip(boards_before, squares, strict=True)]


def review_move(board: Board, square: int) -> ReviewedMove:
    before = forecast(board).value
    after = forecast_move(board, square).value
    reason, explanation = verdict(board, square)
    return ReviewedMove(
        mark=board.mover,
        square=square,
        value_before=before,
        value_after=after,
        mistake=after is not before,
        safe_squares=sorted(safe_squares(board)),
        reason=reason,
        explanation=explanation,
    )


def verdict(board: Board, square: int) -> Verdict:
    """What a move does. For a mistake, that is the win that it allows, or else misses."""
    before = forecast(board).value
    after = forecast_move(board, square).value
    me = board.mover
    them = me.other
    if before is Value.LOSS:
        return Verdict("lost", f"No move can save {me} now, unless {them} slips.")
    if after is before:
        reason, effect = _effect(board, square)
        return Verdict(reason, f"This {effect}.")
    if after is Value.DRAW:
        way, my_win = _way_to_win(board)
        return Verdict(f"miss_{way}", f"This misses the chance to {my_win}.")

    way, their_win = _way_to_win(board.play(square))
    fault = f"lets {them} {their_win}"
    if before is Value.WIN:
        _, my_win = _way_to_win(board)
        fault = f"misses the chance to {my_win}, and {fault}"
    return Verdict(f"allow_{way}", f"This {fault}.")


def _effect(board: Board, square: int) -> tuple[str, str]:
    """What a safe move does: a code, and words to follow "it" or "this"."""
    me = board.mover
    them = me.other
    after = board.play(square)
    value = forecast_move(board, square).value
    threatened = _names(line for _, line in threats(after, me))

    if after.winner:
        return "win", f"completes {_names(after.winning_lines)} and wins"
    if after.finished:
        return "fill_board", "fills the board for a draw"
    if value is Value.WIN and square in fork(board):
        return "fork", f"threatens {threatened} at once, and {them} can only stop one"
    if square in block(board):
        blocked = _names(line for gap, line in threats(board, them) if gap == square)
        return "block", f"stops {them} completing {blocked}"
    if value is Value.WIN:
        if threatened:
            return "force_win", f"makes {them} block {threatened}, and then {me} can force a win"
        return "force_win", f"leads to two threats at once, whatever {them} does"
    if square in fork_squares(board, them) and not fork_squares(after, them):
        return "block_fork", f"stops {them} making two threats at once there"
    must_block = f"threatens {threatened}, so {them} must block"
    if threatened and square in block_fork(board):
        return "block_fork", f"{must_block} instead of making two threats at once"
    if threatened:
        return "threat", must_block
    return "safe", f"is safe, because {them} cannot force a win after it"


def _way_to_win(board: Board) -> tuple[str, str]:
    """How the mover wins from a won board: a code, and words to follow "the chance to"."""
    square = hint(board).square
    name = SQUARE_NAMES[square]
    lines = board.play(square).winning_lines
    if lines:
        return "win", f"complete {_names(lines)} by taking {name}"
    if square in fork(board):
        return "fork", f"fork at {name}"
    return "forced_win", f"force a win, starting at {name}"


def _names(lines: Iterable[Line]) -> str:
    """The lines as a list in words, such as "a, b and c"."""
    names = [LINE_NAMES[line] for line in lines]
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} and {names[-1]}"
