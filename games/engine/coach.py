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

# What a safe move can do. Each has the `reason` that a review gives it, and words to follow "it".
EFFECTS = {
    "complete_line": ("win", "completes {lines} and wins"),
    "fill_board": ("fill_board", "fills the board for a draw"),
    "fork": ("fork", "threatens {lines} at once, and {them} can only stop one"),
    "block": ("block", "stops {them} completing {lines}"),
    "threat_then_win": ("force_win", "makes {them} block {lines}, and then {me} can force a win"),
    "prepare_fork": ("force_win", "leads to two threats at once, whatever {them} does"),
    "block_fork": ("block_fork", "stops {them} making two threats at once there"),
    "threat_stops_fork": (
        "block_fork",
        "threatens {lines}, so {them} must block instead of making two threats at once",
    ),
    "threat": ("threat", "threatens {lines}, so {them} must block"),
    "safe": ("safe", "is safe, because {them} cannot force a win after it"),
}
# A hint always has a better move than `prepare_fork`. In a lost position it blocks or threatens.
HINT_EFFECTS = (*(one for one in EFFECTS if one != "prepare_fork"), "lost_block", "lost_threat")


class Hint(NamedTuple):
    square: int
    reason: str
    explanation: str
    effect: str  # Hints with the same effect have the same sentence.
    lines: Sequence[Line] = ()  # These are the lines that the sentence names, in its order.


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
    """Returns one of the solver's best squares, with a sentence on what it does.

    The first of Newell and Simon's rules that offers such a square chooses it, and names the
    reason.
    """
    best = best_squares(board)
    rule = next(rule for rule in NEWELL_SIMON if rule(board) & best)
    square = min(rule(board) & best)
    reason = rule.__name__
    name = SQUARE_NAMES[square]
    effect, lines = _effect(board, square)
    words = _in_words(board, effect, lines)

    value = forecast(board).value
    if value is Value.LOSS:
        warning = f"{board.mover.other} can win whatever you do"
        sentence = f"{warning}, but take {name}: it {words}."
        return Hint(square, reason, sentence, f"lost_{effect}", lines)
    if value is Value.WIN and rule not in (win, block, fork):
        reason = "force_win"
    return Hint(square, reason, f"Take {name}: it {words}.", effect, lines)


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
    """Returns a reason code and a sentence that say what a move does.

    For a mistake, they name the win that it gives the opponent, or the win that it misses.
    """
    before = forecast(board).value
    after = forecast_move(board, square).value
    me = board.mover
    them = me.other
    if before is Value.LOSS:
        return Verdict("lost", f"No move can save {me} now, unless {them} slips.")
    if after is before:
        effect, lines = _effect(board, square)
        reason, _ = EFFECTS[effect]
        return Verdict(reason, f"This {_in_words(board, effect, lines)}.")
    if after is Value.DRAW:
        way, my_win = _way_to_win(board)
        return Verdict(f"miss_{way}", f"This misses the chance to {my_win}.")

    way, their_win = _way_to_win(board.play(square))
    fault = f"lets {them} {their_win}"
    if before is Value.WIN:
        _, my_win = _way_to_win(board)
        fault = f"misses the chance to {my_win}, and {fault}"
    return Verdict(f"allow_{way}", f"This {fault}.")


def _effect(board: Board, square: int) -> tuple[str, Sequence[Line]]:
    """What a safe move does: one of EFFECTS, and the lines that its words name."""
    them = board.mover.other
    after = board.play(square)
    value = forecast_move(board, square).value
    threatened = [line for _, line in threats(after, board.mover)]

    if after.winner:
        return "complete_line", after.winning_lines
    if after.finished:
        return "fill_board", []
    if value is Value.WIN and square in fork(board):
        return "fork", threatened
    if square in block(board):
        return "block", [line for gap, line in threats(board, them) if gap == square]
    if value is Value.WIN:
        return ("threat_then_win" if threatened else "prepare_fork"), threatened
    if square in fork_squares(board, them) and not fork_squares(after, them):
        return "block_fork", []
    if threatened and square in block_fork(board):
        return "threat_stops_fork", threatened
    if threatened:
        return "threat", threatened
    return "safe", []


def _in_words(board: Board, effect: str, lines: Sequence[Line]) -> str:
    _, words = EFFECTS[effect]
    return words.format(me=board.mover, them=board.mover.other, lines=_names(lines))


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
