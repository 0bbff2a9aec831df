"""Games won by a run of marks, of a given length or more, on a square board."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, product
from typing import Self

from games.engine.board import EMPTY, IllegalPlay, Mark
from games.engine.variants.levels import Unsolved, nearby
from games.engine.variants.search import WIN

BUDGET, WIDTH = 3500, 8  # positions in a search, and squares tried in each
TAKEN = -(10**9)


def in_a_row(name: str, *, size: int, run: int) -> Unsolved:
    description = f"{run} or more in a row wins, on {size} by {size} squares."
    return Unsolved(name, description, Grid(size, run).start(), wander=nearby)


class Grid:
    """A board's geometry. A window is any `run` squares in a line: a place to win."""

    def __init__(self, size: int, run: int) -> None:
        self.run, self.squares = run, range(size * size)
        lines: dict[tuple[int, int], list[int]] = {}
        for row, column in product(range(size), repeat=2):
            for line in enumerate((row, column, row - column, row + column)):
                lines.setdefault(line, []).append(row * size + column)
        self.lines = list(lines.values())
        self.windows = [
            line[i : i + run] for line in self.lines for i in range(len(line) - run + 1)
        ]
        self.through: list[list[tuple[int, list[int]]]] = [[] for _ in self.squares]
        for number, window in enumerate(self.windows):
            for square in window:
                self.through[square].append((number, window))
        # What a window is worth to a player who alone has this many marks in it.
        self.worth = [0, *(6**marks for marks in range(run))]
        self.urgency = [1, *(4 * 6**marks for marks in range(run))]

    def start(self) -> "Rows":
        heat, none = [len(windows) for windows in self.through], [0] * len(self.windows)
        return Rows(self, EMPTY * len(heat), Mark.X, none, none, 0, 0, (), (), heat)


@dataclass(slots=True, eq=False)
class Rows:
    """A position. Everything is kept for the mover ("my") and the opponent ("their")."""

    grid: Grid
    cells: str
    mover: Mark
    my_counts: list[int]  # of marks in each window
    their_counts: list[int]
    my_worth: int
    their_worth: int
    my_wins: tuple[int, ...]  # the squares that would complete a run
    their_wins: tuple[int, ...]
    heat: list[int]  # for each square, the urgency of the open windows through it
    winner: Mark | None = None
    finished: bool = False
    estimate: float = 0
    forced: bool = False

    budget, small_boards = BUDGET, None

    @property
    def legal_squares(self) -> list[int]:
        return [] if self.winner else [n for n, cell in enumerate(self.cells) if cell == EMPTY]

    @property
    def winning_lines(self) -> list[list[int]]:
        runs = (
            list(run)
            for line in (self.grid.lines if self.winner else [])
            for cell, run in groupby(line, self.cells.__getitem__)
            if cell == self.winner
        )
        return sorted(run for run in runs if len(run) >= self.grid.run)

    def play(self, square: int) -> Self:
        if self.winner or square not in self.grid.squares or self.cells[square] != EMPTY:
            raise IllegalPlay(f"square {square} cannot be played")
        return self.after(square)

    def after(self, square: int) -> Self:
        grid, worth, urgency = self.grid, self.grid.worth, self.grid.urgency
        cells = self.cells[:square] + self.mover + self.cells[square + 1 :]
        mine, theirs, heat = self.my_counts.copy(), self.their_counts, self.heat.copy()
        my_worth, their_worth, my_wins = self.my_worth, self.their_worth, set(self.my_wins)
        for number, window in grid.through[square]:
            had, others = mine[number], theirs[number]
            mine[number] = had + 1
            if not others:
                my_worth += worth[had + 1] - worth[had]
                change = urgency[had + 1] - urgency[had]
                if had + 2 == grid.run:
                    my_wins.update(gap for gap in window if cells[gap] == EMPTY)
            elif not had:
                their_worth -= worth[others]
                change = -urgency[others]
            else:
                continue
            for member in window:
                heat[member] += change
        heat[square] = TAKEN
        threats = tuple(sorted(my_wins - {square}))
        their_wins = tuple(gap for gap in self.their_wins if gap != square)

        sides = theirs, mine, their_worth, my_worth, their_wins, threats
        after = type(self)(grid, cells, self.mover.other, *sides, heat)
        after.winner = self.mover if square in self.my_wins else None
        after.finished = bool(after.winner) or EMPTY not in cells
        after.forced = bool(threats)
        if after.winner or their_wins or len(threats) > 1:
            after.estimate = WIN if their_wins and not after.winner else -WIN
        else:
            ahead = 1.5 * their_worth - my_worth  # their windows count for more: they move first
            after.estimate = ahead / (abs(ahead) + 100)
        return after

    def promising(self, among: Sequence[int] = ()) -> Sequence[int]:
        squares = among or self.their_wins or self.grid.squares
        hottest = sorted(squares, key=self.heat.__getitem__, reverse=True)
        return [n for n in hottest[: 2 * WIDTH if among else WIDTH] if self.cells[n] == EMPTY]

    def winning_squares(self) -> Sequence[int]:
        return () if self.winner else self.my_wins

    def blocking_squares(self) -> Sequence[int]:
        return self.their_wins
