"""Wins by threats, in games won by a run of marks.

A threat is a move that would win at the next, so its reply is forced. A win by threats is a series
of them that ends in two at once. Gomoku players call it a win by consecutive fours.

A set of squares is an int here, with a bit for each square, so that `&` and `|` combine two sets.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engine.board import Mark
from games.engine.variants.search import OutOfBudget
from games.engine.variants.windows import Geometry

MAX_THREATS = 4


def squares_in(squares: int) -> Iterator[int]:
    """The members of a set, from the highest down."""
    while squares:
        square = squares.bit_length() - 1
        yield square
        squares ^= 1 << square


def union(sets: Sequence[int]) -> int:
    squares = 0
    for one in sets:
        squares |= one
    return squares


class Threats(NamedTuple):
    """A position as the search for threats sees it. "My" is always the mover's."""

    grid: Geometry
    my_marks: int
    their_marks: int
    # The squares that would complete a run.
    my_wins: int
    their_wins: int
    # The two gaps of each open window that lacks two marks. Either threatens to win on the other.
    my_pairs: list[int]
    their_pairs: list[int]

    @classmethod
    def of(cls, grid: Geometry, cells: str, mover: Mark) -> "Threats":
        mine = union([1 << square for square, cell in enumerate(cells) if cell == mover])
        opponent = mover.other
        theirs = union([1 << square for square, cell in enumerate(cells) if cell == opponent])
        my_gaps = [window & ~mine for window in grid.window_sets if not window & theirs]
        their_gaps = [window & ~theirs for window in grid.window_sets if not window & mine]
        return cls(
            grid,
            mine,
            theirs,
            my_wins=union([gaps for gaps in my_gaps if gaps.bit_count() == 1]),
            their_wins=union([gaps for gaps in their_gaps if gaps.bit_count() == 1]),
            my_pairs=[gaps for gaps in my_gaps if gaps.bit_count() == 2],
            their_pairs=[gaps for gaps in their_gaps if gaps.bit_count() == 2],
        )

    def after(self, square: int) -> "Threats":
        """The position after a move that does not win. Only the windows through it can change."""
        taken = 1 << square
        marks = self.my_marks | taken
        their_marks = self.their_marks
        pairs = [pair for pair in self.my_pairs if not pair & taken]
        for window in self.grid.window_sets_through[square]:
            if not window & their_marks and (window & ~marks).bit_count() == 2:
                pairs.append(window & ~marks)
        wins = self.wins_after(square)
        their_pairs = [pair for pair in self.their_pairs if not pair & taken]
        their_wins = self.their_wins & ~taken
        return Threats(self.grid, their_marks, marks, their_wins, wins, their_pairs, pairs)

    def wins_after(self, square: int) -> int:
        """The squares on which the mover would threaten to win, after taking this one."""
        taken = 1 << square
        wins = self.my_wins
        for pair in self.my_pairs:
            if pair & taken:
                wins |= pair
        return wins & ~taken

    def passed(self) -> "Threats":
        """The same board with the opponent to move."""
        return Threats(
            self.grid,
            self.their_marks,
            self.my_marks,
            self.their_wins,
            self.my_wins,
            self.their_pairs,
            self.my_pairs,
        )

    def threat_squares(self) -> int:
        """Where the mover can make a threat without losing at once."""
        squares = union(self.my_pairs)
        if self.their_wins.bit_count() > 1:
            return 0
        return squares & self.their_wins if self.their_wins else squares


class Win(NamedTuple):
    square: int  # The winner's first move.
    # One more mark of the loser's could spoil this win only if it were on one of these squares.
    weak_squares: int


class ThreatSearch:
    """Its answers are exact. It raises OutOfBudget once it has made `budget` positions."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        # Threats made in another order reach the same position, so each failure is remembered.
        self.failures: set[tuple[int, int, int]] = set()

    def quickest_win(self, position: Threats, max_threats: int = MAX_THREATS) -> Win | None:
        """The mover's win with the fewest threats. Playing a longer one, it might never finish."""
        for threats in range(1, max_threats + 1):
            win = self.win(position, threats)
            if win:
                return win
        return None

    def win(self, position: Threats, max_threats: int = MAX_THREATS) -> Win | None:
        """A win for the mover, at once or by up to `max_threats` threats."""
        if position.my_wins:
            return Win(next(squares_in(position.my_wins)), position.my_wins)
        key = (position.my_marks, position.their_marks, max_threats)
        if key in self.failures:
            return None
        win = self._double_threat(position)
        if win is None and max_threats > 1:
            win = self._series_of_threats(position, max_threats)
        if win is None:
            self.failures.add(key)
            return None
        # A mark in one of the loser's own pairs would let a forced reply threaten back.
        return Win(win.square, win.weak_squares | union(position.their_pairs))

    def _double_threat(self, position: Threats) -> Win | None:
        # Two threats at once take two pairs, so only squares that are in several need a look.
        in_one = 0
        in_several = 0
        for pair in position.my_pairs:
            in_several |= in_one & pair
            in_one |= pair
        if position.their_wins:
            in_several &= position.threat_squares()
        for square in squares_in(in_several):
            wins = position.wins_after(square)
            if wins.bit_count() > 1:
                return Win(square, wins | (1 << square))
        return None

    def _series_of_threats(self, position: Threats, max_threats: int) -> Win | None:
        for square in squares_in(position.threat_squares()):
            threatened = self._after(position, square)
            block = next(squares_in(threatened.their_wins))
            rest = self.win(self._after(threatened, block), max_threats - 1)
            if rest:
                return Win(square, rest.weak_squares | (1 << square) | (1 << block))
        return None

    def defences(self, position: Threats, max_threats: int = MAX_THREATS) -> Iterator[int]:
        """Each move that leaves the opponent no win, if they would have one after a pass.

        Moves that make no threat come first, since a threat may only put the loss off.
        """
        danger = self.win(position.passed(), max_threats)
        if danger is None:
            return
        # A mark elsewhere leaves that win as it is. The candidates shrink as more wins are found.
        candidates = danger.weak_squares
        threats = union(position.my_pairs)
        for square in [*squares_in(candidates & ~threats), *squares_in(candidates & threats)]:
            if not candidates & (1 << square):
                continue
            still_wins = self.win(self._after(position, square), max_threats)
            if still_wins:
                candidates &= still_wins.weak_squares  # A defence must spoil that win too.
            else:
                yield square

    def _after(self, position: Threats, square: int) -> Threats:
        if self.budget <= 0:
            raise OutOfBudget
        self.budget -= 1
        return position.after(square)
