"""`hard` beside an exhaustive search, and the ladder below it."""

import pytest

from benchmarks import exhaustive, ladder
from games.engine.variants import VARIANTS, threats
from games.engine.variants.search import Search
from tests.boards import BIG, THREE_FOURS, nested, random_game, real_games

REFEREES = {name: exhaustive.GAMES[name] for name in ("five_by_five", "gomoku")}
# O is to move, and X has open threes in rows 4 and 12.
TWO_OPEN_THREES = [48, 0, 49, 14, 168, 210, 169, 224, 50, 7, 170]


def pick(name, difficulty, moves, seed=8):
    variant = VARIANTS[name]
    return variant.reply(variant.position_after(moves), difficulty, seed=seed, round_number=1)


def allows_a_short_win(referee, position, square):
    wins_at_once = square in referee.winning_squares(position)
    return not wins_at_once and referee.has_win_by_threats(position.after(square), 4)


def defences(referee, position):
    squares = referee.legal_squares(position)
    return {square for square in squares if not allows_a_short_win(referee, position, square)}


def test_hard_stops_the_three_fours():
    assert allows_a_short_win(REFEREES["gomoku"], exhaustive.position_after(THREE_FOURS), 125)
    square, reason = pick("gomoku", "hard", THREE_FOURS)
    assert (square in {65, 66, 81, 95, 97, 129}, reason) == (True, "stop_threats")
    assert pick("gomoku", "hard", [*THREE_FOURS, 125]).reason == "force_win"


@pytest.mark.parametrize("name", REFEREES)
def test_hard_takes_every_win_and_allows_none_that_it_could_prevent(name):
    referee, reasons = REFEREES[name], set()
    for game in real_games(name):
        for count in range(max(len(game) - 12, 0), len(game)):
            position = exhaustive.position_after(game[:count])
            square, reason = pick(name, "hard", game[:count])
            reasons.add(reason)
            needed = [n for n in range(5) if referee.has_win_by_threats(position, n)]
            if needed:
                assert referee.begins_threats(position, square, needed[0])
            elif allows_a_short_win(referee, position, square):
                assert not defences(referee, position)
    assert reasons >= {"force_win", "stop_threats", "search"}


def test_the_defences_are_exactly_the_referees():
    for name, games in [("five_by_five", real_games("five_by_five")), ("gomoku", [THREE_FOURS])]:
        referee = REFEREES[name]
        starts = [game[:count] for game in games for count in range(4, len(game))]
        for moves in starts if name == "five_by_five" else games:
            position = exhaustive.position_after(moves)
            is_in_danger = referee.has_win_by_threats(position.passed(), 4)
            if is_in_danger and not referee.winning_squares(position):
                ours = VARIANTS[name].position_after(moves).threats()
                assert set(threats.ThreatSearch(10**6).defences(ours)) == defences(
                    referee, position
                )


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_lost_computer_blocks_one_of_two_open_threes(difficulty):
    replies = {pick("gomoku", difficulty, TWO_OPEN_THREES, seed) for seed in range(8)}
    assert {square for square, _ in replies} <= {47, 51, 167, 171}
    assert {reason for _, reason in replies} <= {"block_fork", "stop_threats"}


def test_a_lost_hard_still_defends_in_a_real_game():
    moves = []
    for square in (95, 97, 80, 127, 126, 128, 112):
        moves += [square, pick("gomoku", "hard", [*moves, square], seed=1).square]
    position = exhaustive.position_after(moves[:-1])
    referee = REFEREES["gomoku"]

    def forks(position):
        return [n for n in referee.gaps(position, 2) if referee.begins_threats(position, n, 1)]

    assert not defences(referee, position)
    assert len(forks(position.after(moves[-1]))) < len(forks(position.passed()))


def test_a_hint_admits_that_it_stops_only_one_danger():
    gomoku = VARIANTS["gomoku"]
    assert gomoku.hint(gomoku.position_after(TWO_OPEN_THREES)).effect == "stop_one_threat"
    assert gomoku.hint(gomoku.position_after(THREE_FOURS)).effect == "stop_threats"


def test_a_hint_does_not_call_a_threat_that_stops_nothing_a_defence():
    variant = VARIANTS["five_by_five"]
    for moves in ([7, 1, 12, 2, 4, 17, 11], [16, 22, 6, 24, 15]):
        assert variant.hint(variant.position_after(moves)).effect == "gain_time"


def test_hard_prefers_a_real_defence_to_a_threat_that_only_gains_time():
    moves = [17, 7, 11, 5, 8, 20, 6]
    referee = REFEREES["five_by_five"]
    for seed in range(4):
        square = pick("five_by_five", "hard", moves, seed).square
        assert square not in referee.gaps(exhaustive.position_after(moves), 2)


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_lost_ultimate_takes_one_of_the_winning_squares(difficulty):
    # O wins in either board that is still open, on square 24 or square 78.
    x, o, drawn = "XXX------", "OOO------", "XOXXOOOXX"
    position = nested(o, o, "O--O-----", x, o, drawn, x, drawn, "O--O-----")
    level = VARIANTS["ultimate"].difficulties[difficulty]
    assert all(position.play(square).winning_squares() for square in position.legal_squares)
    replies = {level.reply(position, seed=seed, round_number=1) for seed in range(8)}
    assert replies <= {(24, "block"), (78, "block")}


@pytest.mark.parametrize("name", BIG)
def test_the_searchs_short_cut_changes_no_choice(name):
    for position, _ in list(random_game(name, 1))[3:15:4]:
        plain = Search(position)
        plain.quiet_estimate_after = lambda position, square: None
        assert plain.best(position.legal_squares) == Search(position).best(position.legal_squares)


@pytest.mark.parametrize("difficulty", ["easy", "medium"])
def test_an_open_three_is_answered(difficulty):
    replies = {pick("gomoku", difficulty, [112, 98, 128, 84, 96], seed) for seed in range(10)}
    assert replies == {(80, "block_fork"), (144, "block_fork")}


def test_easy_takes_a_small_board_unless_that_loses_the_round():
    easy, o = VARIANTS["ultimate"].difficulties["easy"], "OOO------"
    safe = nested("XX-------", sent_to=0)
    fatal = nested("XX-------", "-" * 9, "OO-------", "-" * 9, o, "-" * 9, o, sent_to=0)
    for seed in range(5):
        assert easy.reply(safe, seed=seed, round_number=1) == (2, "take_board")
        assert easy.pick(fatal, seed=seed, round_number=1) != 2


@pytest.mark.parametrize("name", BIG)
def test_a_casual_player_does_better_against_easy_than_against_medium(name):
    seeds = range(8 if name == "gomoku" else 60)
    easy, medium = (
        sum(ladder.points(name, ladder.casual_player, ladder.computer(name, level), seeds))
        for level in ("easy", "medium")
    )
    assert easy > len(seeds) / 2 > medium > 0


@pytest.mark.parametrize(
    ("moves", "square"),
    [([16, 10, 6, 20, 9], 15), ([2, 16, 24, 1, 22, 18], 23), ([7, 2, 13, 17, 9, 4, 24], 3)],
)
def test_hard_gains_time_with_the_threat_after_which_it_has_a_defence(moves, square):
    assert {pick("five_by_five", "hard", moves, seed).square for seed in range(8)} == {square}


def test_a_threat_that_is_slow_to_check_does_not_hide_one_that_saves_the_round():
    text = """94 125 93 63 157 123 97 126 124 96 143 185 49 154 115 129 168 95 47 66 81 65 67 112
        131 156 144 50 110 79 111 153 147 99 18 69 201 35 80 82 98 130 108 136 128 83 113 158 163
        179 46 152 155 175 174 159 142 145 86"""
    moves = [int(square) for square in text.split()]
    assert {pick("gomoku", "hard", moves, seed).square for seed in range(4)} == {114}
