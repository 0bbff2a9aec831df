"""Games won by a run of marks, of a given length or more, on a square board."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Self

from games.engine.board import EMPTY, IllegalPlay, Mark
from games.engine.variants.levels import Unsolved, nearby
from games.engine.variants.search import WIN
from games.engine.variants.windows import TAKEN, Geometry, Tally

__all__ = ["BUDGET", "TAKEN", "WIDTH", "Grid", "InARow", "Rows", "in_a_row"]

BUDGET = 3500  # The positions that one search may visit.
WIDTH = 8  # The squares that it tries in each.
MOVER_WEIGHT = 1.5  # The mover's windows count for more, because the mover adds to them first.
CLEAR_LEAD = 100  # A lead of this much worth gives an estimate of a half.


def in_a_row(name: str, *, size: int, run: int) -> Unsolved:
    description = f"{run} or more in a row wins, on {size} by {size} squares."
    return InARow(name, description, Grid(size, run))


class Grid(Geometry):
    def start(self) -> "Rows":
        return Rows(self, EMPTY * len(self.squares), Mark.X)


class InARow(Unsolved):
    """A list may show 100 long games, so neither a board nor its reasons need a replay."""

    def __init__(self, name: str, description: str, grid: Grid) -> None:
        super().__init__(name, description, grid.start(), wander=nearby)
        self.grid = grid

    def position_after(self, squares: Sequence[int]) -> "Rows":
        if not squares:
            return self.grid.start()
        *earlier, last = squares
        cells = [EMPTY] * len(self.grid.squares)
        for square in earlier[0::2]:
            cells[square] = Mark.X
        for square in earlier[1::2]:
            cells[square] = Mark.O
        mover = Mark.O if len(earlier) % 2 else Mark.X
        # Only the last move can have won.
        return Rows(self.grid, "".join(cells), mover).play(last)

    def reasons(self, squares: Sequence[int], difficulty: str, mark: Mark) -> list[str | None]:
        rule_names = self.difficulties[difficulty].rule_names
        cells = self.start.cells
        mover = Mark.X
        reasons: list[str | None] = []
        for square in squares:
            if mover is not mark:
                reasons.append(None)
            elif "win" in rule_names and self.grid.completes_run(cells, square, mover):
                reasons.append("win")
            elif "block" in rule_names and self.grid.completes_run(cells, square, mover.other):
                reasons.append("block")
            else:
                reasons.append(rule_names[-1])
            cells = cells[:square] + mover + cells[square + 1 :]
            mover = mover.other
        return reasons


@dataclass(slots=True, eq=False)
class Rows:
    """A position."""

    grid: Grid
    cells: str
    mover: Mark
    winner: Mark | None = None
    _tally: Tally | None = None

    budget = BUDGET
    small_boards = None

    # The rules

    @property
    def finished(self) -> bool:
        return self.winner is not None or EMPTY not in self.cells

    @property
    def legal_squares(self) -> list[int]:
        if self.winner:
            return []
        return [square for square, cell in enumerate(self.cells) if cell == EMPTY]

    @property
    def winning_lines(self) -> list[list[int]]:
        if not self.winner:
            return []
        runs = []
        for line in self.grid.lines:
            for cell, squares in groupby(line, self.cells.__getitem__):
                if cell == self.winner:
                    runs.append(list(squares))
        return sorted(run for run in runs if len(run) >= self.grid.run)

    def play(self, square: int) -> Self:
        if self.winner or square not in self.grid.squares or self.cells[square] != EMPTY:
            raise IllegalPlay(f"square {square} cannot be played")
        if self._tally:
            return self.after(square)
        wins = self.grid.completes_run(self.cells, square, self.mover)
        winner = self.mover if wins else None
        return type(self)(self.grid, self._cells_after(square), self.mover.other, winner)

    def _cells_after(self, square: int) -> str:
        return self.cells[:square] + self.mover + self.cells[square + 1 :]

    # What a search asks

    @property
    def tally(self) -> Tally:
        """Counted on first use, since showing a board needs none."""
        if self._tally is None:
            self._tally = Tally.of(self.grid, self.cells, self.mover)
        return self._tally

    def after(self, square: int) -> Self:
        tally = self.tally
        cells = self._cells_after(square)
        winner = self.mover if square in tally.mine.wins else None
        next_tally = tally.after(self.grid, square, cells)
        return type(self)(self.grid, cells, self.mover.other, winner, next_tally)

    @property
    def forced(self) -> bool:
        return bool(self.tally.theirs.wins)

    @property
    def estimate(self) -> float:
        tally = self.tally
        if self.winner:
            return -WIN
        if tally.mine.wins:
            return WIN
        if len(tally.theirs.wins) > 1:
            return -WIN  # The mover can block only one of them.
        lead = MOVER_WEIGHT * tally.mine.worth - tally.theirs.worth
        return lead / (abs(lead) + CLEAR_LEAD)

    def promising(self, among: Sequence[int] = ()) -> Sequence[int]:
        tally = self.tally
        squares = among or tally.theirs.wins or self.grid.squares
        hottest = sorted(squares, key=tally.heat.__getitem__, reverse=True)
        # Only the first move of a search is chosen among given squares, and it gets a wider look.
        width = 2 * WIDTH if among else WIDTH
        return [square for square in hottest[:width] if self.cells[square] == EMPTY]

    def winning_squares(self) -> Sequence[int]:
        return () if self.winner else self.tally.mine.wins

    def blocking_squares(self) -> Sequence[int]:
        return self.tally.theirs.wins
