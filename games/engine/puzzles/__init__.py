"""The daily puzzles. `writing.py` finds and proves them, so serving one is a look-up."""

from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

# There is a file for each variant, with a line for each puzzle.
BOOK = Path(__file__).with_name("book")


class Puzzle(NamedTuple):
    squares: list[int]  # These are the moves that lead to the position.
    solution: list[int]  # The solver's moves and the defender's alternate, up to the win.

    @property
    def moves_to_win(self) -> int:
        return len(self.solution[::2])

    @classmethod
    def from_line(cls, line: str) -> "Puzzle":
        squares, solution = line.split("|")
        return cls([int(one) for one in squares.split()], [int(one) for one in solution.split()])

    def as_line(self) -> str:
        return " ".join(map(str, [*self.squares, "|", *self.solution]))


def of_the_day(variant: str, day: date) -> Puzzle:
    """The puzzles come in the book's order, and then again."""
    book = book_of(variant)
    return book[day.toordinal() % len(book)]


@cache
def variants() -> list[str]:
    """The names of the variants that have puzzles."""
    return sorted(file.stem for file in BOOK.glob("*.txt"))


@cache
def book_of(variant: str) -> list[Puzzle]:
    lines = (BOOK / f"{variant}.txt").read_text().splitlines()
    return [Puzzle.from_line(line) for line in lines]
