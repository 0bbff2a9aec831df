"""Games won by a run of marks, of a given length or more, on a square board."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import Self

from games.engine.board import EMPTY, IllegalPlay, Mark
from games.engine.variants.base import MoveReview, mover_of
from games.engine.variants.levels import (
    Level,
    Unsolved,
    among,
    block,
    nearby,
    one_of_the_best,
    search,
    win,
)
from games.engine.variants.reviews import Review
from games.engine.variants.search import WIN, OutOfBudget
from games.engine.variants.threat_proofs import ThreatProofs
from games.engine.variants.threats import Threats, ThreatSearch
from games.engine.variants.windows import TAKEN, Geometry, Tally

__all__ = ["BUDGET", "TAKEN", "WIDTH", "Grid", "InARow", "Rows", "in_a_row"]

BUDGET = 3500  # The positions that one search may visit.
WIDTH = 8  # The squares that it tries in each.
THREAT_BUDGET = 20_000  # Only a board that is crowded with threats needs so many.
OPEN_LINES_CHOICE = 32  # With fewer squares to choose among, `medium` plays more strongly.
MOVER_WEIGHT = 1.5  # The mover's windows count for more, because the mover adds to them first.
CLEAR_LEAD = 100  # A lead of this much worth gives an estimate of a half.


def in_a_row(name: str, *, size: int, run: int) -> Unsolved:
    description = f"{run} or more in a row wins, on {size} by {size} squares."
    return InARow(name, description, Grid(size, run))


def fork(position: "Rows", squares: Sequence[int]) -> Sequence[int]:
    """A square that makes two threats at once."""
    found = ThreatSearch(THREAT_BUDGET).win(position.threats(), max_threats=1)
    return among(squares, [found.square]) if found else []


def block_fork(position: "Rows", squares: Sequence[int]) -> Sequence[int]:
    """The squares that stop two threats at once, as by answering an open three.

    Where none stops every such fork, they are those that stop the most.
    """
    threats = position.threats()
    search = ThreatSearch(THREAT_BUDGET)
    defences = search.defences(threats, max_threats=1)
    # A threat of one's own would only put the answer off.
    answers = [square for square in defences if not threats.wins_after(square)]
    return among(squares, answers or search.partial_defences(threats, max_threats=1))


def force_win(position: "Rows", squares: Sequence[int]) -> Sequence[int]:
    """The square that begins the quickest win by threats."""
    with suppress(OutOfBudget):
        found = ThreatSearch(THREAT_BUDGET).quickest_win(position.threats())
        if found:
            return among(squares, [found.square])
    return []


def stop_threats(position: "Rows", squares: Sequence[int]) -> Sequence[int]:
    """Returns the best defences against the opponent's win by threats, if there is such a win.

    The best are squares that stop the win. Next is one threat that gains the time to stop the win,
    and then threats that only delay the win. Last are the squares that leave the opponent the
    fewest ways to begin their quickest win.
    """
    threats = position.threats()
    proofs = ThreatProofs(threats.grid, THREAT_BUDGET)
    search = proofs.search
    defences: list[int] = []
    delays: list[int] = []
    with suppress(OutOfBudget):  # Those found so far are kept if the budget runs out.
        for square in search.defences(threats):
            if search.only_gains_time(threats, square):
                delays.append(square)
            else:
                defences.append(square)
        if defences:
            return among(squares, defences)
        if not delays:
            return among(squares, search.partial_defences(threats))
        for square in delays:
            if proofs.holds(threats, square):
                return among(squares, [square])  # One is enough, and each can take a long search.
    return among(squares, defences or delays)


def open_lines(position: "Rows", squares: Sequence[int]) -> Sequence[int]:
    """The squares that matter most to the lines that either player could still complete."""
    hottest = sorted(squares, key=position.tally.heat.__getitem__, reverse=True)
    return among(squares, hottest[:OPEN_LINES_CHOICE])


HARD = Level(
    "hard",
    (win, block, force_win, stop_threats, search),
    "Looks several moves ahead, and sees every short series of threats.",
)
# The weak levels were tuned against the benchmark's casual player, on each size of board.
SHORT_RUN_LEVELS = (
    Level("easy", (win, block, fork, nearby), "Wins, blocks and forks, but sees no fork of yours."),
    Level(
        "medium",
        (win, block, fork, block_fork, one_of_the_best(4)),
        "Makes and stops forks, and otherwise plays a good square.",
    ),
    HARD,
)
LONG_RUN_LEVELS = (
    Level("easy", (win, block, block_fork, nearby), "Answers an open three, but has no plan."),
    Level(
        "medium",
        (win, block, fork, block_fork, open_lines),
        "Answers an open three, and builds lines of its own.",
    ),
    HARD,
)
LONG_RUN = 5


class Grid(Geometry):
    def start(self) -> "Rows":
        return Rows(self, EMPTY * len(self.squares), Mark.X)


class InARow(Unsolved):
    """A list may show 100 long games, so neither a board nor its reasons need a replay."""

    def __init__(self, name: str, description: str, grid: Grid) -> None:
        levels = LONG_RUN_LEVELS if grid.run >= LONG_RUN else SHORT_RUN_LEVELS
        super().__init__(name, description, grid.start(), nearby, levels)
        self.grid = grid

    def position_after(self, squares: Sequence[int]) -> "Rows":
        """Returns the position after these moves, which are placed without being replayed."""
        if not squares:
            return self.grid.start()
        *earlier, last = squares
        cells = [EMPTY] * len(self.grid.squares)
        for square in earlier[0::2]:
            cells[square] = Mark.X
        for square in earlier[1::2]:
            cells[square] = Mark.O
        mover = mover_of(len(earlier))
        # Only the last move can have won.
        return Rows(self.grid, "".join(cells), mover).play(last)

    def review(self, squares: Sequence[int]) -> list[MoveReview]:
        start = self.grid.start().threats()
        return Review(ThreatProofs(self.grid), start, squares, self.size).verdicts()

    def effect_of(self, position: "Rows", square: int, reason: str) -> str:
        """Returns a hint's `effect`, which is a key of `hints.SENTENCES`.

        A defence is `stop_one_threat` if the opponent can still win by threats, and `gain_time` if
        it is a threat that only delays that win.
        """
        effect = super().effect_of(position, square, reason)
        if effect != "stop_threats":
            return effect
        if force_win(position.play(square), self.grid.squares):
            return "stop_one_threat"
        with suppress(OutOfBudget):
            if ThreatSearch(THREAT_BUDGET).only_gains_time(position.threats(), square):
                return "gain_time"
        return effect

    def reasons(self, squares: Sequence[int], difficulty: str, mark: Mark) -> list[str | None]:
        """Returns the rule behind each of `mark`'s moves, and None for the other side's.

        This is for rounds that stored no reasons. They were played by `plain_levels`, which only
        win, block or follow their last rule, so no search is needed.
        """
        rule_names = self.plain_levels[difficulty].rule_names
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
        """Returns each unbroken run of the winner's marks that is long enough to win."""
        if not self.winner:
            return []
        runs = []
        for line in self.grid.lines:
            for cell, squares in groupby(line, self.cells.__getitem__):
                if cell == self.winner:
                    runs.append(list(squares))
        return sorted(run for run in runs if len(run) >= self.grid.run)

    def play(self, square: int) -> Self:
        """Returns the position after a move, or raises IllegalPlay."""
        if self.winner or square not in self.grid.squares or self.cells[square] != EMPTY:
            raise IllegalPlay(f"square {square} cannot be played")
        if self._tally:  # A search has counted this position, and `after` keeps that count up.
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
        """Returns how good the position is for the mover, from -WIN to WIN."""
        tally = self.tally
        if self.winner:
            return -WIN
        if tally.mine.wins:
            return WIN
        if len(tally.theirs.wins) > 1:
            return -WIN  # The mover can block only one of them.
        return _estimate(tally.mine.worth, tally.theirs.worth)

    def quiet_estimate_after(self, square: int) -> float | None:
        """Returns `after(square).estimate` quickly, or None if a threat stands or is made."""
        tally = self.tally
        if tally.mine.wins or tally.theirs.wins:
            return None
        worths = tally.worths_after(self.grid, square)
        if worths is None:
            return None
        my_worth, their_worth = worths
        return _estimate(their_worth, my_worth)

    def threats(self) -> Threats:
        return Threats.of(self.grid, self.cells, self.mover)

    def promising(self, among: Sequence[int] = ()) -> Sequence[int]:
        """Returns the few empty squares that matter most to open lines, the most urgent first.

        They come from `among` if it is given, or else from the squares that must be blocked, if
        any.
        """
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


def _estimate(movers_worth: int, opponents_worth: int) -> float:
    """Returns the mover's lead in open lines, squeezed into the range from -1 to 1."""
    lead = MOVER_WEIGHT * movers_worth - opponents_worth
    return lead / (abs(lead) + CLEAR_LEAD)
