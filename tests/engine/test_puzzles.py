"""The book of puzzles. A sample is proved here, and more in tests/contract."""

from datetime import date, timedelta
from hashlib import sha256
from itertools import islice

import pytest

from benchmarks import exhaustive
from games.engine import puzzles
from games.engine.puzzles import writing
from games.engine.variants import VARIANTS

every_variant = pytest.mark.parametrize("name", VARIANTS)


@every_variant
def test_a_sample_is_sound(name):
    step = {"classic": 1, "five_by_five": 10, "gomoku": 184, "ultimate": 25}[name]
    for puzzle in puzzles.book_of(name)[::step]:
        assert exhaustive.puzzle_faults(exhaustive.GAMES[name], *puzzle) == []


@pytest.mark.parametrize(
    ("squares", "solution", "fault"),
    [
        ([0, 1], [4, 8, 6, 3, 2], "the squares that win are [3, 4, 6]"),
        ([0, 3, 1, 8], [4, 7, 2], "there is a quicker win"),
        ([1, 6, 3, 2], [4, 5, 0], "must win"),
        ([1, 6, 3, 2], [4, 4, 7], "Move 6 is not legal"),
    ],
)
def test_the_proof_can_fail(squares, solution, fault):
    assert fault in " ".join(
        exhaustive.puzzle_faults(exhaustive.GAMES["classic"], squares, solution)
    )


@every_variant
@pytest.mark.parametrize("first_day", [date(2027, 1, 1), date(2027, 12, 30), date.min])
def test_no_position_repeats_within_a_year_or_in_classic_a_hundred_days(name, first_day):
    days = 100 if name == "classic" else 366
    chosen = [puzzles.of_the_day(name, first_day + timedelta(day)) for day in range(days)]
    boards = {VARIANTS[name].position_after(puzzle.squares).cells for puzzle in chosen}
    lengths = [puzzle.moves_to_win for puzzle in chosen]
    assert (len(boards), set(lengths)) == (days, {2, 3})
    assert name == "classic" or lengths.count(3) >= days / 2


@every_variant
def test_the_command_writes_this_book(name):
    assert len(puzzles.book_of(name)) == writing.PUZZLES[name]
    assert list(islice(writing.puzzles(VARIANTS[name]), 2)) == puzzles.book_of(name)[:2]


def test_the_book_is_small_and_every_date_keeps_its_puzzle():
    book = b"".join(file.read_bytes() for file in sorted(puzzles.BOOK.iterdir()))
    assert len(book) < 200_000
    # A new book gives dates other puzzles. The docs promise that the changelog will then say so.
    assert sha256(book).hexdigest()[:16] == "6a9a8c33f2b05980"
