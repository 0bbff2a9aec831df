"""The bigger games: their rules and their opponents."""

from itertools import pairwise

import pytest

from games.engine import coach
from games.engine.board import IllegalPlay
from games.engine.variants import VARIANTS, hints, in_a_row
from tests.boards import BIG, THREE_FOURS, nested, random_game


def with_x_on(name, squares):
    """X takes these, while O takes scattered squares along the bottom."""
    variant = VARIANTS[name]
    spare = (variant.size**2 - 1 - 2 * n for n in range(9))
    return variant.replay([move for square in squares for move in (square, next(spare))][:-1])[-1]


def test_six_in_a_row_is_one_line_of_six():
    assert with_x_on("gomoku", [0, 1, 2, 4, 5, 3]).winning_lines == [[0, 1, 2, 3, 4, 5]]


@pytest.mark.parametrize(
    ("name", "run"),
    [
        ("gomoku", [12, 13, 14, 15, 16]),
        ("gomoku", [2, 16, 30, 44, 58]),
        ("five_by_five", [3, 4, 5, 6]),
    ],
)
def test_a_run_does_not_wrap_round_the_edge(name, run):
    assert not with_x_on(name, run).finished


def test_another_size_is_one_line():
    variant = in_a_row("six", size=6, run=4)
    assert variant.hint(variant.replay([7, 0, 14, 1, 21, 35])[-1]).square == 28


@pytest.mark.parametrize("name", BIG)
def test_an_illegal_move_is_refused(name):
    for square in (0, -1, 225):
        with pytest.raises(IllegalPlay):
            VARIANTS[name].replay([0, square])


def test_a_move_names_the_next_small_board():
    assert nested().play(2).legal_squares == [6, 7, 8, 15, 16, 17, 24, 25, 26]


@pytest.mark.parametrize("closed", ["XXX------", "XOXXOOOXX"])
def test_a_won_or_full_board_is_closed_and_frees_the_choice(closed):
    assert len(nested(closed).play(3).legal_squares) == 71


def test_the_board_that_a_move_closes_frees_the_choice_too():
    after = nested("-XX------").play(0)
    assert (after.small_boards, len(after.legal_squares)) == ("X--------", 72)


def test_a_drawn_board_counts_for_nobody_and_more_boards_break_no_tie():
    x, o, drawn = "XXX------", "OOO------", "XOXXOOOXX"
    assert nested(x, drawn, "XX-------").play(8).winner is None
    assert nested(x, x, "XX-------").play(8).winning_lines == [[10, 13, 16]]
    end = nested(x, x, drawn, o, drawn, x, x, x, "XOXXOOOX-").play(80)
    assert (end.small_boards, end.finished, end.winner) == ("XX=O=XXX=", True, None)


@pytest.mark.parametrize("name", BIG)
def test_from_easy_up_they_win_and_block_and_hints_claim_only_the_truth(name):
    def can_win(position):
        return any(position.after(square).winner for square in position.legal_squares)

    variant, reasons = VARIANTS[name], set()
    for seed in range(1 if name == "gomoku" else 5):
        game = [position for position, _ in random_game(name, seed)]
        for position in [*game[-2:], *[one for one in game if one.blocking_squares()][:1]]:
            for level in variant.levels[1:]:
                after = position.play(level.pick(position, seed=seed, round_number=1))
                reasons.add(level.reason(position))
                assert bool(after.winner) == can_win(position) == (level.reason(position) == "win")
                if can_win(after):
                    assert all(can_win(position.play(one)) for one in position.legal_squares)
            hint = variant.hint(position)
            after = position.play(hint.square)
            assert ("wins the round" in hint.explanation) == bool(after.winner)
            assert ("no move keeps" in hint.explanation) == can_win(after)
    assert {"win", "block"} <= reasons


def test_a_hint_calls_a_win_forced_only_when_it_is():
    gomoku = VARIANTS["gomoku"]
    assert gomoku.hint(gomoku.replay([112, 0, 113, 2, 114, 4])[-1]).reason == "force_win"
    assert "looks best" in gomoku.hint(gomoku.replay([112, 0, 113, 2])[-1]).explanation


@pytest.mark.parametrize(
    ("moves", "effect"),
    [
        ([112, 0, 113, 2], "best_guess"),
        ([112, 0, 113, 2, 114], "stop_threats"),
        ([112, 0, 113, 2, 114, 4], "win_next_move"),
        ([*THREE_FOURS, 125], "begin_threats"),
        ([112, 111, 113, 2, 114, 4, 115], "prevent_win"),
        ([112, 0, 113, 2, 114, 4, 115], "last_hope"),
        ([112, 0, 113, 2, 114, 4, 115, 6], "win_round"),
    ],
)
def test_a_hint_has_the_effect_that_its_sentence_tells(moves, effect):
    hint = VARIANTS["gomoku"].hint(VARIANTS["gomoku"].position_after(moves))
    assert (hint.effect, list(hint.lines)) == (effect, [])


def test_a_hint_says_when_there_is_only_one_move():
    drawn = "XOXXOOOXX"
    position = nested(*[drawn] * 8, "XOXXOOOX-")
    assert VARIANTS["ultimate"].hint(position).effect == "only_move"


def test_no_effect_has_one_sentence_in_classic_and_another_elsewhere():
    assert not hints.SENTENCES.keys() & set(coach.HINT_EFFECTS)


def test_easy_stays_near_the_marks():
    gomoku = VARIANTS["gomoku"]
    corner = gomoku.start.play(14)
    picks = {gomoku.difficulties["easy"].pick(corner, seed=n, round_number=1) for n in range(30)}
    assert picks == {13, 28, 29}


def play(name, x, o, seed, moves=None):
    levels, position = VARIANTS[name].difficulties, VARIANTS[name].start
    while not position.finished and position.cells.count("O") != moves:
        level = levels[x if position.mover == "X" else o]
        position = position.play(level.pick(position, seed=seed, round_number=1))
    return position


@pytest.mark.parametrize("name", BIG)
def test_a_seed_repeats_and_others_differ(name):
    first, again, *others = (play(name, "hard", "hard", n, moves=2).cells for n in (0, 0, 3, 4))
    assert first == again
    assert set(others) != {first}


@pytest.mark.parametrize("name", ["gomoku", "ultimate"])
def test_a_short_ladder(name):
    for (weak, strong), games in zip(
        pairwise(VARIANTS[name].difficulties), (20, 10, 1), strict=True
    ):
        seats = [(strong, weak), (weak, strong)]
        winners = [(play(name, *seats[n % 2], n).winner, "XO"[n % 2]) for n in range(games)]
        assert sum({mark: 1, None: 0.5}.get(winner, 0) for winner, mark in winners) >= 0.6 * games


@pytest.mark.parametrize("name", BIG)
def test_a_position_made_directly_is_the_one_that_a_replay_gives(name):
    def facts(position):
        rules = position.cells, position.mover, position.winner, position.finished
        shown = position.legal_squares, position.winning_lines, position.small_boards
        return rules, shown, position.estimate, position.promising()

    for seed in range(3):
        squares = [square for _, square in random_game(name, seed)]
        position = VARIANTS[name].start
        for played, square in enumerate(squares, start=1):
            position = position.after(square)
            assert facts(VARIANTS[name].position_after(squares[:played])) == facts(position)
