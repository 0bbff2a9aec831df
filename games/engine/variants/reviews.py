"""Verdicts on the moves of a finished round. A move is called a mistake only with a proof."""

from collections.abc import Sequence
from contextlib import suppress

from games.engine.board import Mark
from games.engine.variants.base import NOTHING_PROVED, WON, MoveReview, place_of
from games.engine.variants.search import OutOfBudget, Searchable
from games.engine.variants.threats import Threats, ThreatSearch, squares_in
from games.engine.variants.windows import Geometry

BUDGET = 12_000  # The positions that the review of one round may visit.
BUDGET_FOR_A_MOVE = 3000

# What each reason says that a player could do.
DEEDS = {
    "allow_win": "win at once",
    "allow_forced_win": "force a win",
    "miss_win": "win at once",
    "miss_forced_win": "force a win",
}


def allowed(
    reason: str, opponent: Mark, better_square: int, size: int, *, wins_first: bool
) -> MoveReview:
    """`wins_first` says that the better square is no block, but a win of the mover's own."""
    better = place_of(better_square, size).capitalize()
    effect = "won first" if wins_first else "stopped that win"
    explanation = f"This lets {opponent} {DEEDS[reason]}. {better} would have {effect}."
    return MoveReview(True, reason, explanation, better_square)


def missed(reason: str, better_square: int, size: int) -> MoveReview:
    explanation = f"This misses the chance to {DEEDS[reason]} at {place_of(better_square, size)}."
    return MoveReview(True, reason, explanation, better_square)


def by_wins_in_one(position: Searchable, square: int, size: int) -> MoveReview:
    """The verdict on one move, in any game."""
    after = position.after(square)
    if after.winner is position.mover:
        return WON
    my_wins = position.winning_squares()
    if after.winning_squares():
        better_squares = my_wins or position.blocking_squares()
        if better_squares:
            return allowed(
                "allow_win", after.mover, better_squares[0], size, wins_first=bool(my_wins)
            )
    return missed("miss_win", my_wins[0], size) if my_wins else NOTHING_PROVED


def by_threats(grid: Geometry, empty_cells: str, squares: Sequence[int]) -> list[MoveReview]:
    """The verdict on every move of a round, in a game that is won by a run of marks."""
    positions = [Threats.of(grid, empty_cells, Mark.X)]
    for square in squares[:-1]:
        positions.append(positions[-1].after(square))

    reviews = [NOTHING_PROVED] * len(squares)
    search = ThreatSearch(budget=0)
    budget_left = BUDGET
    # The last moves come first, because they decide the round and the budget may run out.
    for number in reversed(range(len(squares))):
        allowance = min(budget_left, BUDGET_FOR_A_MOVE)
        search.budget = allowance
        opponent = Mark.X if number % 2 else Mark.O
        with suppress(OutOfBudget):
            reviews[number] = _verdict(search, positions[number], squares[number], opponent)
        budget_left -= allowance - search.budget
    return reviews


def _verdict(search: ThreatSearch, position: Threats, square: int, opponent: Mark) -> MoveReview:
    size = position.grid.size
    if square in squares_in(position.my_wins):
        return WON
    after = position.after(square)
    my_win = search.quickest_win(position)

    if search.win(after):
        better_square = my_win.square if my_win else next(search.defences(position), None)
        if better_square is not None:
            reason = "allow_win" if after.my_wins else "allow_forced_win"
            return allowed(reason, opponent, better_square, size, wins_first=my_win is not None)
    elif my_win and not _has_begun_a_win(search, after):
        return missed("miss_win" if position.my_wins else "miss_forced_win", my_win.square, size)
    return NOTHING_PROVED


def _has_begun_a_win(search: ThreatSearch, after: Threats) -> bool:
    """Whether the player who has just moved threatens to win, and wins even after a block."""
    if after.their_wins.bit_count() != 1:
        return after.their_wins.bit_count() > 1
    block = next(squares_in(after.their_wins))
    return search.win(after.after(block)) is not None
