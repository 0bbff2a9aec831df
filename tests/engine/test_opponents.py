from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from games.engine import opponents
from games.engine.board import START, Mark, replay
from games.engine.opponents import DIFFICULTIES, EASY, HARD, MASTER, MEDIUM, NEWELL_SIMON, choose
from games.engine.solver import safe_squares
from tests.boards import UNFINISHED, drawn


def walk(difficulty, mark):
    """The chances of winning and of losing against random play, and the distinct lost games."""

    @cache
    def figures(board):
        if board.finished:
            lost = board.winner is mark.other
            return Fraction(board.winner is mark), Fraction(lost), int(lost)
        squares = difficulty.squares(board) if board.mover is mark else board.legal_squares
        wins, losses, games = zip(*(figures(board.play(s)) for s in squares), strict=True)
        return sum(wins) / len(squares), sum(losses) / len(squares), sum(games)

    return figures(START)


@pytest.mark.parametrize(
    ("name", "as_x", "as_o"),
    [
        ("beginner", (58.49, 28.81, 77_904), (28.81, 58.49, 131_184)),
        ("easy", (89.55, 1.31, 1_888), (69.97, 6.09, 6_432)),
        ("medium", (96.01, 0, 0), (84.80, 1.20, 64)),
        ("hard", (97.22, 0, 0), (83.81, 0, 0)),
        ("newell_simon", (95.83, 0, 0), (88.25, 0, 0)),
        ("master", (99.48, 0, 0), (91.64, 0, 0)),
    ],
)
def test_the_record_against_every_possible_opponent(name, as_x, as_o):
    difficulty = DIFFICULTIES[name]
    for mark, expected in [(Mark.X, as_x), (Mark.O, as_o)]:
        wins, losses, lost_games = walk(difficulty, mark)
        assert (round(100 * float(wins), 2), round(100 * float(losses), 2), lost_games) == expected
        assert difficulty.win_rate(mark) == wins
    assert difficulty.unbeatable == (as_x[2] == as_o[2] == 0)


def test_easy_falls_to_a_fork():
    board = drawn("""
        X - -
        - O -
        O - X
    """).play(2)
    assert choose(EASY, board) == ("block", (1, 5))
    assert board.play(1).play(5).winner == board.play(5).play(1).winner == "X"


def test_medium_loses_to_opposite_corners():
    squares = [0, 4, 8, 2, 6, 3, 7]
    boards = replay(squares)
    assert all(squares[turn] in choose(MEDIUM, boards[turn]).squares for turn in (1, 3, 5))
    assert boards[-1].winner == "X"


def test_only_the_unbeatable_answer_opposite_corners_on_a_side():
    board = drawn("""
        X - -
        - O -
        - - X
    """)
    assert choose(MEDIUM, board) == ("most_lines", (2, 6))
    assert choose(HARD, board) == ("safe_most_lines", (1, 3, 5, 7))
    assert choose(NEWELL_SIMON, board) == ("block_fork", (1, 3, 5, 7))
    assert choose(MASTER, board) == ("best_odds", (1, 3, 5, 7))


def test_newell_and_simon_misplay_positions_that_they_never_reach():
    misplayed = [b for b in UNFINISHED if set(choose(NEWELL_SIMON, b).squares) - safe_squares(b)]
    assert len(misplayed) == 56


def test_picks_are_the_same_in_every_process_and_release():
    beginner = DIFFICULTIES["beginner"]
    by_seed = [beginner.pick(START, seed=seed, round_number=1) for seed in range(6)]
    by_round = [beginner.pick(START, seed=0, round_number=n) for n in range(1, 7)]
    assert by_seed == [0, 1, 4, 3, 7, 1]
    assert by_round == [0, 8, 8, 7, 6, 3]


def test_picks_are_spread_evenly():
    beginner = DIFFICULTIES["beginner"]
    picks = Counter(beginner.pick(START, seed=seed, round_number=1) for seed in range(9000))
    assert len(picks) == 9
    assert all(900 < count < 1100 for count in picks.values())


def test_after_preparing_every_reply_is_a_look_up():
    for cached in (choose, opponents.solver.win_rate):
        cached.cache_clear()
    opponents.prepare()
    searches = choose.cache_info().misses
    for difficulty in DIFFICULTIES.values():
        for mark in Mark:
            walk(difficulty, mark)
    assert choose.cache_info().misses == searches
