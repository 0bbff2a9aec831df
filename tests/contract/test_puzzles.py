"""More of the book than `make test` has time to prove. The benchmark proves all of it."""

import json
import re
import subprocess

import pytest

from benchmarks import exhaustive
from games.engine import puzzles
from tests.client import ok
from tests.servers import ROOT

APP = """
const puzzle = JSON.parse(process.argv[2]);
let played = 0;
for (const square of JSON.parse(process.argv[3])) {
  const outcome = attempt(puzzle, played, square);
  played = outcome.played;
  console.log(outcome.result);
}
"""


@pytest.mark.parametrize(("name", "step"), [("five_by_five", 1), ("gomoku", 31), ("ultimate", 2)])
def test_the_puzzles_are_sound(name, step):
    for puzzle in puzzles.book_of(name)[::step]:
        assert exhaustive.puzzle_faults(exhaustive.GAMES[name], *puzzle) == []


def test_the_docs_function_plays_a_puzzle(anyone, tmp_path):
    page = (ROOT / "docs/apps/coaching.md").read_text()
    (function,) = re.findall(r"```js\n(.*?)```", page, re.DOTALL)
    script = tmp_path / "app.mjs"
    script.write_text(function + APP)
    puzzle = ok(anyone.get("/puzzles/five_by_five/2027-03-27"))
    first, second, third = (move["square"] for move in puzzle["solution"][::2])
    squares = [third, first, third, second, third]
    printed = subprocess.check_output(["node", script, json.dumps(puzzle), json.dumps(squares)])
    assert printed.decode().split() == ["wrong", "right", "wrong", "right", "solved"]
