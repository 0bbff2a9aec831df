"""More of the book than `make test` has time to prove. The benchmark proves all of it."""

import pytest

from benchmarks import exhaustive
from games.engine import puzzles


@pytest.mark.parametrize(("name", "step"), [("five_by_five", 1), ("gomoku", 31), ("ultimate", 2)])
def test_the_puzzles_are_sound(name, step):
    for puzzle in puzzles.book_of(name)[::step]:
        assert exhaustive.puzzle_faults(exhaustive.GAMES[name], *puzzle) == []
