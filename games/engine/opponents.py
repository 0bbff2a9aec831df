"""Named rules, and each difficulty as an ordered tuple of them.

A rule offers a set of squares, perhaps none. The first rule to offer one decides, and its name
is the move's reason. Clients see those names, so a rule is never renamed.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from games.engine import solver
from games.engine.board import LINES, START, Board, Mark
from games.engine.tactics import fork_squares, winning_squares

Rule = Callable[[Board], set[int]]

CENTRE = {4}
CORNERS = {0, 2, 6, 8}
SIDES = {1, 3, 5, 7}


def win(board: Board) -> set[int]:
    return winning_squares(board, board.mover)


def block(board: Board) -> set[int]:
    return winning_squares(board, board.mover.other)


def random(board: Board) -> set[int]:
    return set(board.legal_squares)


def most_lines(board: Board) -> set[int]:
    return _highest(board.legal_squares, _lines_through)


def safe_most_lines(board: Board) -> set[int]:
    return _highest(solver.safe_squares(board), _lines_through)


def fork(board: Board) -> set[int]:
    return fork_squares(board, board.mover)


def block_fork(board: Board) -> set[int]:
    """Returns the squares that stop the opponent's fork, or none if there is no fork.

    One fork square is simply taken. Against several, it offers threats that must be blocked. The
    best threat leaves no fork, and the next best forces a block that is not itself a fork.
    """
    me = board.mover
    them = me.other
    forks = fork_squares(board, them)
    if len(forks) < 2:
        return forks
    leave_no_fork = set()
    force_no_fork = set()
    for square in board.legal_squares:
        after = board.play(square)
        must_block = winning_squares(after, me)
        their_forks = fork_squares(after, them)
        if must_block and not their_forks:
            leave_no_fork.add(square)
        if must_block and not must_block & their_forks:
            force_no_fork.add(square)
    return leave_no_fork or force_no_fork


def centre(board: Board) -> set[int]:
    return CENTRE.intersection(board.legal_squares)


def opposite_corner(board: Board) -> set[int]:
    return {
        corner for corner in empty_corner(board) if board.cells[8 - corner] == board.mover.other
    }


def empty_corner(board: Board) -> set[int]:
    return CORNERS.intersection(board.legal_squares)


def empty_side(board: Board) -> set[int]:
    return SIDES.intersection(board.legal_squares)


def best_odds(board: Board) -> set[int]:
    """The safe squares most likely to beat random play, if `master` goes on playing."""
    policy = DIFFICULTIES["master"].squares
    return _highest(
        solver.safe_squares(board),
        lambda square: solver.win_rate(board.play(square), board.mover, policy),
    )


def _lines_through(square: int) -> int:
    return sum(square in line for line in LINES)


def _highest(squares: Collection[int], score: Callable[[int], int | Fraction]) -> set[int]:
    scores = {square: score(square) for square in squares}
    top = max(scores.values())
    return {square for square in squares if scores[square] == top}


BEGINNER = (random,)
EASY = (win, block, random)
MEDIUM = (win, block, most_lines)
HARD = (win, block, safe_most_lines)
NEWELL_SIMON = (win, block, fork, block_fork, centre, opposite_corner, empty_corner, empty_side)
MASTER = (win, block, best_odds)


class Choice(NamedTuple):
    reason: str
    squares: tuple[int, ...]


@cache
def choose(rules: tuple[Rule, ...], board: Board) -> Choice:
    for rule in rules:
        squares = rule(board)
        if squares:
            return Choice(rule.__name__, tuple(sorted(squares)))
    raise ValueError(f"No rule offers a square on {board}.")


@dataclass(frozen=True)
class Difficulty:
    name: str
    rules: tuple[Rule, ...]
    description: str
    searches = False

    def choice(self, board: Board) -> Choice:
        return choose(self.rules, board)

    def reason(self, board: Board) -> str:
        return self.choice(board).reason

    def squares(self, board: Board) -> tuple[int, ...]:
        return self.choice(board).squares

    def pick(self, board: Board, *, seed: int, round_number: int) -> int:
        # A hash, since `random` does not promise the same picks in every Python version.
        digest = sha256(f"{seed}:{round_number}:{self.name}:{board}".encode()).digest()
        squares = self.squares(board)
        return squares[int.from_bytes(digest) % len(squares)]

    def win_rate(self, mark: Mark) -> Fraction:
        return solver.win_rate(START, mark, self.squares)

    @property
    def win_rate_as_x(self) -> Fraction:
        return self.win_rate(Mark.X)

    @property
    def win_rate_as_o(self) -> Fraction:
        return self.win_rate(Mark.O)

    @property
    def rule_names(self) -> list[str]:
        return [rule.__name__ for rule in self.rules]

    @property
    def unbeatable(self) -> bool:
        return not any(solver.can_lose(START, mark, self.squares) for mark in Mark)


# Weakest first.
DIFFICULTIES = {
    difficulty.name: difficulty
    for difficulty in (
        Difficulty("beginner", BEGINNER, "Plays anywhere, at random."),
        Difficulty("easy", EASY, "Wins and blocks when it can, but falls to a fork."),
        Difficulty("medium", MEDIUM, "Wins, blocks and takes strong squares. A sly fork beats it."),
        Difficulty("hard", HARD, "Takes the strongest square that is safe. It never loses."),
        Difficulty("newell_simon", NEWELL_SIMON, "Newell and Simon's eight rules. It never loses."),
        Difficulty("master", MASTER, "Never loses, and sets the traps you are likeliest to miss."),
    )
}


def prepare() -> None:
    """Work out every reply that a game can call for, so that playing one is a look-up."""
    for difficulty in DIFFICULTIES.values():
        for mark in Mark:
            # The exact rate visits every board that this opponent can meet.
            difficulty.win_rate(mark)
