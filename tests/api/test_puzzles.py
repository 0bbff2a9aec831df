"""The daily puzzle. A test that has only `anyone` has no database, so a query would fail it."""

import subprocess
import sys

import pytest

from games.engine.variants import VARIANTS
from tests.client import faults, ok, refused


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("date", ["2027-01-01", "2028-02-29", "0001-01-01", "9999-12-31"])
def test_a_puzzle_is_open_and_may_be_cached(anyone, variant, date):
    response = anyone.get(f"/puzzles/{variant}/{date}")
    puzzle = ok(response)
    assert response.headers["Cache-Control"] == "public, max-age=86400"
    assert (puzzle["variant"], puzzle["date"]) == (variant, date)
    assert len(puzzle["solution"]) == 2 * puzzle["moves_to_win"] - 1
    assert ok(anyone.get(f"/puzzles/{variant.upper()}/{date}")) == puzzle


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_position_is_the_one_that_a_game_shows(ada, variant):
    def shown(position):
        return [position[name] for name in ("board", "small_boards", "legal_squares")]

    puzzle = ok(ada.get(f"/puzzles/{variant}/2027-01-01"))
    game = ada.play(ada.create(mode="local", variant=variant), *puzzle["squares"])
    assert (shown(puzzle), puzzle["turn"], puzzle["size"]) == (
        shown(game),
        game["turn"],
        game["size"],
    )
    for move in puzzle["solution"]:
        assert move["mark"] == game["turn"]
        game = ada.play(game, move["square"])
        assert shown(move) == shown(game)
    assert (game["winner"], game["winning_lines"]) == (puzzle["turn"], puzzle["winning_lines"])


def test_starting_the_service_reads_no_puzzle():
    script = (
        "import noughts_api.asgi, noughts_api.urls; from games.engine import puzzles; "
        "print(puzzles.book_of.cache_info().misses, puzzles.variants.cache_info().misses)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"0", b"0"]


def test_the_next_day_has_another_puzzle(anyone):
    first, second = (ok(anyone.get(f"/puzzles/gomoku/2027-03-0{day}")) for day in (1, 2))
    assert first["board"] != second["board"]


@pytest.mark.parametrize("date", ["2027-02-29", "2027-13-01", "2027-01-00", "0000-01-01"])
def test_an_impossible_date_is_named(anyone, date):
    assert faults(anyone.get(f"/puzzles/classic/{date}")) == {
        "date": f"The calendar has no {date}."
    }


@pytest.mark.parametrize(
    "date", ["today", "2027-1-5", "20270105", "2027-W01-1", "05-01-2027", "%00"]
)
def test_a_date_in_another_form_is_told_the_right_one(anyone, date):
    assert "Use YYYY-MM-DD" in faults(anyone.get(f"/puzzles/classic/{date}"))["date"]


@pytest.mark.parametrize("variant", ["chess", "classic.txt", "%00"])
def test_a_variant_with_no_puzzles_is_not_found(anyone, variant):
    response = anyone.get(f"/puzzles/{variant}/2027-01-01")
    refused(response, 404, "not_found")
    assert "classic, five_by_five, gomoku, ultimate" in response.json()["detail"]
