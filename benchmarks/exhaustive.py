"""A second opinion on reviews and puzzles, by exhaustive search with no budget.

It has its own rules of each game, and imports nothing from the engine.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import product
from math import inf
from typing import NamedTuple

Squares = frozenset[int]


class Position(NamedTuple):
    mine: Squares = frozenset()  # These are the mover's marks.
    theirs: Squares = frozenset()
    last_square: int | None = None

    def after(self, square: int) -> "Position":
        return Position(self.theirs, self.mine | {square}, square)

    def passed(self) -> "Position":
        return Position(self.theirs, self.mine)


def position_after(squares: Iterable[int]) -> Position:
    position = Position()
    for square in squares:
        position = position.after(square)
    return position


def runs(size: int, length: int) -> list[Squares]:
    """Every straight run of so many squares on a board of this size."""
    found = []
    directions = [(0, 1), (1, 0), (1, 1), (1, -1)]
    for row, column, (down, across) in product(range(size), range(size), directions):
        places = [(row + step * down, column + step * across) for step in range(length)]
        if all(0 <= y < size and 0 <= x < size for y, x in places):
            found.append(frozenset(y * size + x for y, x in places))
    return found


class Game(ABC):
    """No method is given a position that has been won already."""

    @abstractmethod
    def legal_squares(self, position: Position) -> list[int]: ...

    @abstractmethod
    def winning_squares(self, position: Position) -> set[int]: ...

    @abstractmethod
    def has_win(self, position: Position) -> bool:
        """Whether the mover has a win of the kind that this game's reviews speak of."""

    def squares_to_try(self, position: Position, moves: int) -> Iterable[int]:
        return self.legal_squares(position)

    def wins_within(self, position: Position, moves: int) -> bool:
        if self.winning_squares(position):
            return True
        squares = self.squares_to_try(position, moves) if moves > 1 else []
        return any(self.wins_with(position, square, moves) for square in squares)

    def wins_with(self, position: Position, square: int, moves: int) -> bool:
        """Whether this square wins within so many of the mover's moves, against any defence."""
        if square in self.winning_squares(position):
            return True
        after = position.after(square)
        if moves == 1 or self.winning_squares(after):
            return False
        replies = self.legal_squares(after)
        wins = (self.wins_within(after.after(reply), moves - 1) for reply in replies)
        return bool(replies) and all(wins)

    def allows_a_win(self, position: Position, square: int) -> bool:
        return square not in self.winning_squares(position) and self.has_win(position.after(square))

    def is_lost(self, position: Position) -> bool:
        squares = self.legal_squares(position)
        return bool(squares) and all(self.allows_a_win(position, square) for square in squares)


class InARow(Game):
    def __init__(self, size: int, run: int) -> None:
        self.squares = range(size * size)
        self.run = run
        self.runs = runs(size, run)
        self.runs_begun = lru_cache(maxsize=100_000)(self._runs_begun)
        self.wins_by_threats = lru_cache(maxsize=100_000)(self._wins_by_threats)

    def _runs_begun(self, marks: Squares) -> list[Squares]:
        """What is lacking from each run that these marks would fill with one or two more."""
        return [run - marks for run in self.runs if len(run & marks) >= self.run - 2]

    def gaps(self, position: Position, lacking: int) -> set[int]:
        """The empty squares of the mover's unblocked runs that lack so many marks."""
        begun = self.runs_begun(position.mine)
        unblocked = [gaps for gaps in begun if gaps.isdisjoint(position.theirs)]
        return {square for gaps in unblocked if len(gaps) == lacking for square in gaps}

    def legal_squares(self, position: Position) -> list[int]:
        """Blocks come first, since a search can stop at the first reply that holds."""
        taken = position.mine | position.theirs
        blocks = [*self.gaps(position.passed(), 1), *self.gaps(position.passed(), 2)]
        return [square for square in dict.fromkeys([*blocks, *self.squares]) if square not in taken]

    def winning_squares(self, position: Position) -> set[int]:
        return self.gaps(position, 1)

    def squares_to_try(self, position: Position, moves: int) -> Iterable[int]:
        # Two moves can complete only a run that lacks two marks.
        return self.gaps(position, 2) if moves == 2 else self.legal_squares(position)

    def has_win(self, position: Position) -> bool:
        # The short search comes first only because it is quicker.
        return self.has_win_by_threats(position, 3) or self.has_win_by_threats(position, inf)

    def has_win_by_threats(self, position: Position, threats: float) -> bool:
        return self.wins_by_threats(position.mine, position.theirs, threats)

    def _wins_by_threats(self, mine: Squares, theirs: Squares, threats: float) -> bool:
        position = Position(mine, theirs)
        if self.winning_squares(position):
            return True
        squares = self.gaps(position, 2) if threats else set()
        return any(self.begins_threats(position, square, threats) for square in squares)

    def begins_threats(self, position: Position, square: int, threats: float) -> bool:
        """Whether this square wins at once, or is the first of so many threats that win."""
        if square in self.winning_squares(position):
            return True
        after = position.after(square)
        threatened = self.winning_squares(after.passed())
        if not threatened or self.winning_squares(after):
            return False
        return self.has_win_by_threats(after.after(min(threatened)), threats - 1)


THREES = runs(3, 3)
SMALL_BOARDS = [
    [27 * (board // 3) + 3 * (board % 3) + 9 * (place // 3) + place % 3 for place in range(9)]
    for board in range(9)
]


@cache
def has_three(places: Squares) -> bool:
    return any(three <= places for three in THREES)


@lru_cache(maxsize=100_000)
def boards_won(marks: Squares) -> Squares:
    won = set()
    for board, squares in enumerate(SMALL_BOARDS):
        if has_three(frozenset(place for place in range(9) if squares[place] in marks)):
            won.add(board)
    return frozenset(won)


class Ultimate(Game):
    def legal_squares(self, position: Position) -> list[int]:
        taken = position.mine | position.theirs
        won = boards_won(position.mine) | boards_won(position.theirs)

        def open_squares(board: int) -> list[int]:
            return [] if board in won else [one for one in SMALL_BOARDS[board] if one not in taken]

        if position.last_square is not None:
            row, column = divmod(position.last_square, 9)
            sent_to = open_squares(3 * (row % 3) + column % 3)
            if sent_to:
                return sent_to
        return [square for board in range(9) for square in open_squares(board)]

    def winning_squares(self, position: Position) -> set[int]:
        squares = self.legal_squares(position)
        return {square for square in squares if has_three(boards_won(position.mine | {square}))}

    def has_win(self, position: Position) -> bool:
        return self.wins_within(position, 3)


GAMES: dict[str, Game] = {
    "classic": InARow(3, 3),
    "five_by_five": InARow(5, 4),
    "gomoku": InARow(15, 5),
    "ultimate": Ultimate(),
}


def is_true(game: Game, moves: Sequence[int], reason: str, better_square: int | None) -> bool:
    """Whether a review is right to give the last of these moves this `reason`."""
    *earlier, square = moves
    position = position_after(earlier)
    wins = game.winning_squares(position)
    if reason == "win" or square in wins:
        return reason == "win" and square in wins
    after = position.after(square)
    if reason == "force_win":
        return game.is_lost(after)

    if better_square is None or better_square not in game.legal_squares(position):
        return False
    if reason in ("allow_win", "allow_forced_win"):
        is_named_well = bool(game.winning_squares(after)) == (reason == "allow_win")
        is_avoided = not game.allows_a_win(position, better_square)
        return is_named_well and game.has_win(after) and is_avoided
    is_named_well = reason == ("miss_win" if wins else "miss_forced_win")
    was_there = better_square in wins or game.is_lost(position.after(better_square))
    return is_named_well and was_there and not game.is_lost(after)


def puzzle_faults(game: Game, squares: Sequence[int], solution: Sequence[int]) -> list[str]:
    """Each way in which this is not a puzzle with just this solution."""
    moves = [*squares, *solution]
    position = Position()
    for number, square in enumerate(moves, start=1):
        if square not in game.legal_squares(position):
            return [f"Move {number} is not legal."]
        if (square in game.winning_squares(position)) != (number == len(moves)):
            return ["The last move, and no other, must win."]
        position = position.after(square)

    faults = []
    for step in range(0, len(solution), 2):
        position = position_after([*squares, *solution[:step]])
        moves_left = len(solution[step::2])
        legal = game.legal_squares(position)
        wins = [square for square in legal if game.wins_with(position, square, moves_left)]
        if wins != [solution[step]]:
            faults.append(f"With {moves_left} left, the squares that win are {sorted(wins)}.")
        # This also shows that the defender's last move held out for as long as any could.
        if moves_left > 1 and game.wins_within(position, moves_left - 1):
            faults.append(f"With {moves_left} left, there is a quicker win.")
    return faults
