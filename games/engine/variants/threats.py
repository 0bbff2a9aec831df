"""Wins by threats, in games won by a run of marks.

A threat is a move that would win at the next, so its reply is forced. A win by threats is a series
of them that ends in two at once. Gomoku players call it a win by consecutive fours.

A set of squares is an int here, with a bit for each square, so that `&` and `|` combine two sets.
"""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from games.engine.board import Mark
from games.engine.variants.search import OutOfBudget
from games.engine.variants.windows import Geometry

MAX_THREATS = 4
ANY_NUMBER = inf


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
        """Returns the threats on a board that is given as text."""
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
        grid, my_marks, their_marks, my_wins, their_wins, my_pairs, their_pairs = self
        taken = 1 << square
        my_marks |= taken
        pairs = []
        for pair in my_pairs:
            if pair & taken:
                my_wins |= pair
            else:
                pairs.append(pair)
        for window in grid.window_sets_through[square]:
            if not window & their_marks and (window & my_marks).bit_count() == grid.run - 2:
                pairs.append(window & ~my_marks)
        their_pairs = [pair for pair in their_pairs if not pair & taken]
        my_wins &= ~taken
        their_wins &= ~taken
        return Threats(grid, their_marks, my_marks, their_wins, my_wins, their_pairs, pairs)

    def wins_after(self, square: int) -> int:
        """The squares on which the mover would threaten to win, after taking this one."""
        taken = 1 << square
        wins = self.my_wins
        for pair in self.my_pairs:
            if pair & taken:
                wins |= pair
        return wins & ~taken

    def after_threat_is_blocked(self, square: int) -> "Threats | None":
        """The position after this move and the block, if the move makes just one threat."""
        threatened = self.wins_after(square)
        if threatened.bit_count() != 1:
            return None
        block = next(squares_in(threatened))
        return self.after(square).after(block)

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

    def empty_squares(self) -> int:
        every_square = (1 << len(self.grid.squares)) - 1
        return every_square & ~self.my_marks & ~self.their_marks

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
        # Threats made in another order reach the same position, so each answer is remembered.
        self.answers: dict[tuple[int, int, float], Win | None] = {}

    def quickest_win(self, position: Threats, max_threats: int = MAX_THREATS) -> Win | None:
        """Returns the mover's win that needs the fewest threats, or None if there is none.

        A player who chose a longer win on every turn might never complete one.
        """
        for threats in range(1, max_threats + 1):
            win = self.win(position, threats)
            if win:
                return win
        return None

    def win(self, position: Threats, max_threats: float = MAX_THREATS) -> Win | None:
        """A win for the mover, at once or by up to `max_threats` threats."""
        if position.my_wins:
            return Win(next(squares_in(position.my_wins)), position.my_wins)
        key = (position.my_marks, position.their_marks, max_threats)
        if key not in self.answers:
            self.answers[key] = self._find_win(position, max_threats)
        return self.answers[key]

    def _find_win(self, position: Threats, max_threats: float) -> Win | None:
        """Looks for two threats at once, and then for a series that leads to them."""
        win = self._double_threat(position)
        if win is None and max_threats > 1:
            win = self._series_of_threats(position, max_threats)
        if win is None:
            return None
        # The loser's pairs are weak squares too. With one more mark in a pair, the loser has a
        # threat of their own that the winner must answer.
        return Win(win.square, win.weak_squares | union(position.their_pairs))

    def _double_threat(self, position: Threats) -> Win | None:
        """Returns a win that makes two threats with one move, or None."""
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

    def _series_of_threats(self, position: Threats, max_threats: float) -> Win | None:
        """Tries each threat that the mover can make, and returns the first that leads to a win."""
        for square in squares_in(position.threat_squares()):
            win = self._win_from(position, square, max_threats)
            if win:
                return win
        return None

    def _win_from(self, position: Threats, square: int, max_threats: float) -> Win | None:
        """Returns a win that begins with the threat on this square, or None.

        The opponent has to block each threat, so only that one reply is searched.
        """
        threatened = self._after(position, square)
        weak_squares = threatened.their_wins | (1 << square)
        if threatened.their_wins.bit_count() > 1:
            return Win(square, weak_squares)
        if max_threats == 1:
            return None
        block = next(squares_in(threatened.their_wins))
        rest = self.win(self._after(threatened, block), max_threats - 1)
        return Win(square, weak_squares | rest.weak_squares) if rest else None

    def danger(self, position: Threats, max_threats: float = MAX_THREATS) -> Win | None:
        """The win that the opponent would have if the mover passed."""
        return self._short_win_first(position.passed(), max_threats)

    def _short_win_first(self, position: Threats, max_threats: float) -> Win | None:
        """As `win`, but it looks among the short series of threats before the long ones."""
        # A search with no limit could wander through long series before it tried a short one.
        short_win = self.win(position, min(max_threats, MAX_THREATS))
        return short_win or self.win(position, max_threats)

    def defences(self, position: Threats, max_threats: float = MAX_THREATS) -> Iterator[int]:
        """Each move that leaves the opponent no win, if they would have one after a pass.

        Moves that make no threat come first, since a threat may only put the loss off.
        """
        danger = self.danger(position, max_threats)
        if danger is None:
            return
        # A mark elsewhere leaves that win as it is. The candidates shrink as more wins are found.
        candidates = danger.weak_squares
        threats = union(position.my_pairs)
        for square in [*squares_in(candidates & ~threats), *squares_in(candidates & threats)]:
            if not candidates & (1 << square):
                continue
            still_wins = self._short_win_first(self._after(position, square), max_threats)
            if still_wins:
                candidates &= still_wins.weak_squares  # A defence must spoil that win too.
            else:
                yield square

    def only_gains_time(
        self, position: Threats, square: int, max_threats: float = MAX_THREATS
    ) -> bool:
        """Whether this move is a threat, and its maker is still in danger once it is blocked."""
        blocked = position.after_threat_is_blocked(square)
        return blocked is not None and self.danger(blocked, max_threats) is not None

    def partial_defences(self, position: Threats, max_threats: int = MAX_THREATS) -> list[int]:
        """The moves that leave the opponent the fewest ways to begin their quickest win."""
        if position.their_wins:
            return []
        for threats in range(1, max_threats + 1):
            if self.danger(position, threats):
                return self._leaving_the_fewest_wins(position, threats)
        return []

    def _leaving_the_fewest_wins(self, position: Threats, max_threats: int) -> list[int]:
        """Returns the moves after which the fewest of the opponent's squares still begin a win."""
        dangers = self._every_win(position.passed(), max_threats)
        wins_left = {}
        for square in squares_in(union([danger.weak_squares for danger in dangers])):
            # A threat of one's own only puts a win off, so it is not counted as stopping one.
            after = self._after(position, square)._replace(their_wins=0)
            wins_left[square] = len(self._every_win(after, max_threats))
        fewest = min(wins_left.values())
        return [square for square, count in wins_left.items() if count == fewest]

    def _every_win(self, position: Threats, max_threats: int) -> list[Win]:
        """A win for each square that begins one."""
        squares = squares_in(position.threat_squares())
        wins = [self._win_from(position, square, max_threats) for square in squares]
        return [win for win in wins if win]

    def _after(self, position: Threats, square: int) -> Threats:
        """Returns the position after a move, and takes one position from the budget."""
        if self.budget <= 0:
            raise OutOfBudget
        self.budget -= 1
        return position.after(square)
