from collections import Counter

import pytest

from games.engine.board import START, Mark
from games.engine.solver import (
    at_random,
    canonical,
    forecast,
    forecast_move,
    safe_squares,
    win_rate,
)
from tests.boards import ALL, FINISHED, UNFINISHED, drawn


def test_perfect_play_fills_the_board_for_a_draw():
    assert forecast(START) == ("draw", 9)


def test_the_number_of_positions_up_to_symmetry():
    assert len({canonical(board) for board in ALL}) == 765
    endings = {canonical(board) for board in FINISHED}
    assert Counter(board.winner for board in endings) == {"X": 91, "O": 44, None: 3}


def test_symmetric_boards_have_one_forecast():
    assert all(forecast(board) == forecast(canonical(board)) for board in ALL)


@pytest.mark.parametrize(("opening", "safe"), [(0, {4}), (4, {0, 2, 6, 8}), (1, {0, 2, 4, 7})])
def test_the_safe_replies_to_each_opening(opening, safe):
    assert safe_squares(START.play(opening)) == safe


@pytest.mark.parametrize(("opening", "percent"), [(4, 69.29), (0, 60.71), (1, 53.57)])
def test_the_odds_of_each_opening_under_random_play(opening, percent):
    assert round(100 * float(win_rate(START.play(opening), Mark.X, at_random)), 2) == percent


def test_the_loser_stalls():
    board = drawn("""
        X O -
        - X -
        - - -
    """)
    assert forecast_move(board, 2) == ("loss", 2)
    assert forecast(board) == forecast_move(board, 8) == ("loss", 4)


def test_the_winner_hurries():
    for board in UNFINISHED:
        can_win_now = any(board.play(square).winner for square in board.legal_squares)
        assert (forecast(board) == ("win", 1)) == can_win_now
