"""The geometry of games won by a run of marks, and the counts that a search keeps of it.

A window is any `run` squares in a line, and so a place to win. It is open to a player for as long
as the opponent has no mark in it.
"""

from dataclasses import dataclass
from itertools import product

from games.engine.board import EMPTY, Mark

TAKEN = -(10**9)  # The heat of a square that has a mark, so that it sorts last.
GROWTH = 6  # Each further mark multiplies a window's worth by this.


class Geometry:
    def __init__(self, size: int, run: int) -> None:
        """Works out every line and window of the board once, in each form that a search reads."""
        self.size = size
        self.run = run
        self.squares = range(size * size)
        self.lines = _lines(size)
        self.windows = [
            line[start : start + run] for line in self.lines for start in range(len(line) - run + 1)
        ]
        # For each square, the windows through it, each with its number.
        self.through: list[list[tuple[int, list[int]]]] = [[] for _ in self.squares]
        for number, window in enumerate(self.windows):
            for square in window:
                self.through[square].append((number, window))
        # Lines and windows as slices, which read them from a board's text in one step.
        self.window_slices = [_as_slice(window) for window in self.windows]
        self.line_slices_through: list[list[tuple[slice, int]]] = [[] for _ in self.squares]
        for line in self.lines:
            for place, square in enumerate(line):
                if len(line) >= run:
                    self.line_slices_through[square].append((_as_slice(line), place))
        # Windows as sets of squares, with a bit for each, for the search for threats.
        self.window_sets = [sum(1 << square for square in window) for window in self.windows]
        self.window_sets_through = [
            [self.window_sets[number] for number, _ in windows] for windows in self.through
        ]
        # Worth scores a window for its player, and urgency ranks its squares as moves for either.
        # Both are indexed by the number of marks that one player alone has in the window.
        self.worth = [0, *(GROWTH**marks for marks in range(run))]
        self.urgency = [1, *(4 * GROWTH**marks for marks in range(run))]

    def completes_run(self, cells: str, square: int, mark: Mark) -> bool:
        """Whether `mark` on this square would be part of a winning run."""
        for line_slice, place in self.line_slices_through[square]:
            line = cells[line_slice]
            before = line[:place]
            after = line[place + 1 :]
            marks_before = len(before) - len(before.rstrip(mark))
            marks_after = len(after) - len(after.lstrip(mark))
            if marks_before + 1 + marks_after >= self.run:
                return True
        return False


def _lines(size: int) -> list[list[int]]:
    """Every row, column and diagonal, as its squares."""
    lines: dict[tuple[str, int], list[int]] = {}
    for row, column in product(range(size), repeat=2):
        through_square = [
            ("row", row),
            ("column", column),
            ("falling diagonal", row - column),
            ("rising diagonal", row + column),
        ]
        for line in through_square:
            lines.setdefault(line, []).append(row * size + column)
    return list(lines.values())


def _as_slice(squares: list[int]) -> slice:
    return slice(squares[0], squares[-1] + 1, squares[1] - squares[0])


@dataclass(slots=True)
class Side:
    """One player's standing."""

    counts: list[int]  # Their marks in each window.
    worth: int  # The sum of the worth of the windows that are open to them.
    wins: tuple[int, ...]  # The squares that would complete a run of theirs.


@dataclass(slots=True)
class Tally:
    """What a search needs to know of a position. A move changes only the windows through it."""

    mine: Side  # This is the mover's.
    theirs: Side
    heat: list[int]  # For each square, the urgency of the open windows through it.

    @classmethod
    def of(cls, grid: Geometry, cells: str, mover: Mark) -> "Tally":
        """Counts a board from nothing. `after` is far quicker where there is a tally already."""
        texts = [cells[window_slice] for window_slice in grid.window_slices]
        my_counts = [text.count(mover) for text in texts]
        opponent = mover.other
        their_counts = [text.count(opponent) for text in texts]
        heat = [0 if cell == EMPTY else TAKEN for cell in cells]
        for window, my_marks, their_marks in zip(
            grid.windows, my_counts, their_counts, strict=True
        ):
            is_open = my_marks == 0 or their_marks == 0
            if is_open:
                urgency = grid.urgency[my_marks + their_marks]
                for square in window:
                    heat[square] += urgency
        mine = _side(grid, cells, my_counts, their_counts)
        theirs = _side(grid, cells, their_counts, my_counts)
        return cls(mine, theirs, heat)

    def worths_after(self, grid: Geometry, square: int) -> tuple[int, int] | None:
        """The mover's worth and the opponent's after a move, or None if the move is a threat."""
        worth = grid.worth
        my_counts = self.mine.counts
        their_counts = self.theirs.counts
        my_worth = self.mine.worth
        their_worth = self.theirs.worth
        threat_marks = grid.run - 2  # A window with this many becomes a threat with one more.
        for number, _ in grid.through[square]:
            my_marks = my_counts[number]
            their_marks = their_counts[number]
            if not their_marks:
                if my_marks >= threat_marks:
                    return None
                my_worth += worth[my_marks + 1] - worth[my_marks]
            elif not my_marks:
                their_worth -= worth[their_marks]
        return my_worth, their_worth

    def after(self, grid: Geometry, square: int, new_cells: str) -> "Tally":
        """Returns the tally after the mover takes `square`, with the two sides swapped.

        `new_cells` is the board after that move.
        """
        worth = grid.worth
        urgency = grid.urgency
        my_counts = self.mine.counts.copy()
        my_worth = self.mine.worth
        my_wins = set(self.mine.wins)
        their_counts = self.theirs.counts
        their_worth = self.theirs.worth
        heat = self.heat.copy()

        for number, window in grid.through[square]:
            my_marks = my_counts[number]
            their_marks = their_counts[number]
            my_counts[number] = my_marks + 1
            if not their_marks:
                # The move adds to a window that is open to the mover.
                my_worth += worth[my_marks + 1] - worth[my_marks]
                heat_change = urgency[my_marks + 1] - urgency[my_marks]
                if my_marks + 2 == grid.run:
                    my_wins.update(gap for gap in window if new_cells[gap] == EMPTY)
            elif not my_marks:
                # The move closes a window that was open to the opponent.
                their_worth -= worth[their_marks]
                heat_change = -urgency[their_marks]
            else:
                continue
            for member in window:
                heat[member] += heat_change
        heat[square] = TAKEN

        my_wins.discard(square)
        their_wins = self.theirs.wins
        if square in their_wins:
            their_wins = tuple(gap for gap in their_wins if gap != square)
        return Tally(
            mine=Side(their_counts, their_worth, their_wins),
            theirs=Side(my_counts, my_worth, tuple(sorted(my_wins))),
            heat=heat,
        )


def _side(grid: Geometry, cells: str, counts: list[int], opposing_counts: list[int]) -> Side:
    """Returns one player's standing, from both players' counts of marks in each window."""
    worth = 0
    wins: set[int] = set()
    for window, marks, opposing_marks in zip(grid.windows, counts, opposing_counts, strict=True):
        if marks and not opposing_marks:
            worth += grid.worth[marks]
            if marks + 1 == grid.run:
                wins.update(gap for gap in window if cells[gap] == EMPTY)
    return Side(counts, worth, tuple(sorted(wins)))
