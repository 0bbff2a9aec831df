from collections import Counter
from functools import cache
from itertools import product

import pytest

from games.engine.board import START, IllegalPlay, MalformedBoard, parse_board, replay
from tests.boards import ALL, FINISHED, UNFINISHED, drawn


def test_the_number_of_positions():
    assert (len(ALL), len(UNFINISHED)) == (5478, 4520)
    assert Counter(board.winner for board in FINISHED) == {"X": 626, "O": 316, None: 16}


def test_the_number_of_games():
    @cache
    def results(board):
        if board.finished:
            return Counter([board.winner])
        return sum((results(board.play(square)) for square in board.legal_squares), Counter())

    assert results(START) == {"X": 131_184, "O": 77_904, None: 46_080}
    assert results(START).total() == 255_168


def test_one_move_can_complete_two_lines():
    board = drawn("""
        - X X
        X O O
        X O O
    """).play(0)
    assert (board.winner, board.winning_lines) == ("X", ((0, 1, 2), (0, 3, 6)))


def test_exactly_the_boards_that_can_arise_are_parsed():
    def parses(cells):
        try:
            return parse_board("".join(cells))
        except IllegalPlay:
            return None

    assert set(filter(None, map(parses, product("XO-", repeat=9)))) == set(ALL)


def test_a_board_is_read_in_either_case_with_any_blank():
    assert str(parse_board("x._-o__.X")) == "X---O---X"


@pytest.mark.parametrize("text", ["", "X", "X---O---X-", "X---0---X", "X   O   X"])
def test_text_that_is_no_board_is_malformed(text):
    with pytest.raises(MalformedBoard):
        parse_board(text)


@pytest.mark.parametrize(
    ("squares", "why"),
    [
        ([4, 4], "Move 2 is not legal: square 4 is taken"),
        ([9], "no square 9"),
        ([-1], "no square -1"),
        ([0, 3, 1, 4, 2, 5], "Move 6 is not legal: the game is over"),
    ],
)
def test_an_illegal_move_says_why(squares, why):
    with pytest.raises(IllegalPlay, match=why):
        replay(squares)
