"""Writes the book: `python -m games.engine.puzzles.writing`.

The positions come from seeded games between the levels, so a release always writes the same book.
"""

from collections.abc import Iterator
from itertools import count, cycle, islice

from games.engine import solver
from games.engine.board import replay
from games.engine.puzzles import BOOK, Puzzle
from games.engine.variants import VARIANTS
from games.engine.variants.base import Variant
from games.engine.variants.in_a_row import InARow
from games.engine.variants.threats import Threats, ThreatSearch, squares_in
from games.engine.variants.ultimate_proofs import Boards, UltimateProofs

# A date's puzzle depends on these lengths, so changing one moves every date of that variant.
PUZZLES = {"classic": 120, "five_by_five": 366, "gomoku": 366, "ultimate": 366}
# The days follow these patterns. Classic has few positions that need three moves.
MOVES_TO_WIN = (3, 2, 3)
CLASSIC_MOVES_TO_WIN = (2, 3, 2)
PLAYERS = [("medium", "medium"), ("easy", "medium"), ("medium", "easy"), ("easy", "easy")]
LONGEST_GAME = 64  # A fuller board is hard to read, and takes more room in the book.
FEWEST_CHOICES = 4  # With fewer legal squares, the first move could be guessed.
NO_LIMIT = 10**9


def classic_wins(squares: list[int], moves: int) -> list[int]:
    """After `squares`, returns the squares that force a win within `moves` of the mover's turns.

    The solver counts both players' moves, so a win in n turns takes 2n - 1 of them.
    """
    board = replay(squares)[-1]
    forecasts = {square: solver.forecast_move(board, square) for square in board.legal_squares}
    return [
        square
        for square, forecast in forecasts.items()
        if forecast.value is solver.Value.WIN and forecast.moves_to_end < 2 * moves
    ]


def ultimate_wins(squares: list[int], moves: int) -> list[int]:
    """After `squares`, returns the squares that force a win within `moves` of the mover's turns."""
    position = Boards()
    for square in squares:
        position = position.after(square)
    proofs = UltimateProofs(NO_LIMIT)
    at_once = position.attacks(1)
    if moves == 1:
        return at_once
    return [
        square
        for square in position.attacks(moves)
        if square in at_once or proofs.is_lost(position.after(square), moves - 1)
    ]


def in_a_row_wins(variant: InARow, squares: list[int], moves: int) -> list[int]:
    """After `squares`, returns the squares that force a win within `moves` of the mover's turns."""
    position = variant.position_after(squares).threats()
    at_once = list(squares_in(position.my_wins))
    if moves == 1:
        return at_once
    return [
        square
        for square in squares_in(position.empty_squares())
        if square in at_once or _is_lost(position.after(square), moves - 1)
    ]


def _is_lost(position: Threats, moves: int) -> bool:
    """Whether the opponent wins within one move or two, whatever the mover does."""
    if position.my_wins:
        return False
    if moves == 1:
        return position.their_wins.bit_count() > 1
    # The only way to be sure of a win in two moves is to make two threats at once.
    search = ThreatSearch(NO_LIMIT)
    is_in_danger = search.danger(position, max_threats=1) is not None
    return is_in_danger and not list(search.defences(position, max_threats=1))


def wins_within(variant: Variant, squares: list[int], moves: int) -> list[int]:
    """After these squares, those that win within so many of the mover's moves."""
    if isinstance(variant, InARow):
        return in_a_row_wins(variant, squares, moves)
    return classic_wins(squares, moves) if variant.solved else ultimate_wins(squares, moves)


def solve(variant: Variant, squares: list[int], moves: int) -> list[int] | None:
    """Returns the moves and replies of a win in exactly `moves` of the mover's turns.

    Returns None unless each of the mover's moves is the only one that wins in time.
    """
    wins = wins_within(variant, squares, moves)
    if len(wins) != 1:
        return None
    if moves == 1:
        return wins
    if wins_within(variant, squares, moves - 1):
        return None
    # The recursive call below returns None after a reply that loses sooner, so the reply that is
    # chosen is a longest defence.
    (square,) = wins
    for reply in variant.position_after([*squares, square]).legal_squares:
        rest = solve(variant, [*squares, square, reply], moves - 1)
        if rest:
            return [square, reply, *rest]
    return None


def positions_of_a_game(variant: Variant, seed: int) -> Iterator[list[int]]:
    """The moves that lead to each position in which there is a real choice."""
    players = cycle(PLAYERS[seed % len(PLAYERS)])
    position = variant.start
    squares: list[int] = []
    while not position.finished and len(squares) <= LONGEST_GAME:
        if len(position.legal_squares) >= FEWEST_CHOICES:
            yield squares
        square, _ = variant.reply(position, next(players), seed=seed, round_number=1)
        position = position.play(square)
        squares = [*squares, square]


def puzzles(variant: Variant) -> Iterator[Puzzle]:
    """Yields puzzles without end, each with a new board and from another game."""
    lengths = cycle(CLASSIC_MOVES_TO_WIN if variant.solved else MOVES_TO_WIN)
    moves = next(lengths)
    boards_used = set()
    for seed in count():
        for squares in positions_of_a_game(variant, seed):
            board = variant.position_after(squares).cells
            solution = None if board in boards_used else solve(variant, squares, moves)
            if solution:
                yield Puzzle(squares, solution)
                boards_used.add(board)
                moves = next(lengths)
                break


def write_book() -> None:
    for name, length in PUZZLES.items():
        chapter = islice(puzzles(VARIANTS[name]), length)
        text = "".join(f"{puzzle.as_line()}\n" for puzzle in chapter)
        (BOOK / f"{name}.txt").write_text(text)
        print(f"Wrote {length} puzzles for {name}.")


if __name__ == "__main__":
    write_book()
