"""`hard` and the reviews beside a brute-force referee, and the ladder below them."""

import pytest

from benchmarks import ladder
from games.engine.variants import VARIANTS, reviews, threats
from games.engine.variants.search import Search
from tests.engine.referee import Referee, sides
from tests.engine.test_variants import BIG, nested, random_game

# 7aece1b's `hard` played 125 here, and lost to 81, 97 and 65.
THREE_FOURS = [
    *(111, 127, 142, 141, 113, 155, 112, 114, 110, 109, 126),
    *(158, 94, 78, 98, 84, 154, 140, 96, 169, 183),
]
REFEREES = {"five_by_five": Referee(5, 4), "gomoku": Referee(15, 5)}


def pick(name, difficulty, moves, seed=8):
    variant = VARIANTS[name]
    return variant.reply(variant.position_after(moves), difficulty, seed=seed, round_number=1)


def real_games(name):
    """The casual player's, against `medium` and against itself."""
    rivals = [ladder.computer(name, "medium"), ladder.casual_player]
    seeds = range(12 if name == "five_by_five" else 2)
    return [ladder.play(name, ladder.casual_player, rivals[seed % 2], seed)[:60] for seed in seeds]


def test_hard_stops_the_three_fours():
    assert REFEREES["gomoku"].allows_a_win(*sides(THREE_FOURS), 125)
    square, reason = pick("gomoku", "hard", THREE_FOURS)
    assert (square in {65, 66, 81, 95, 97, 129}, reason) == (True, "stop_threats")
    assert pick("gomoku", "hard", [*THREE_FOURS, 125]).reason == "force_win"


@pytest.mark.parametrize("name", REFEREES)
def test_hard_takes_every_win_and_allows_none_that_it_could_prevent(name):
    referee, reasons = REFEREES[name], set()
    for game in real_games(name):
        for count in range(max(len(game) - 12, 0), len(game)):
            board = sides(game[:count])
            square, reason = pick(name, "hard", game[:count])
            reasons.add(reason)
            needed = [n for n in range(5) if referee.wins_within(*board, n)]
            if needed:
                assert referee.begins_a_win(*board, square, needed[0])
            elif referee.allows_a_win(*board, square):
                assert all(referee.allows_a_win(*board, one) for one in referee.empty(*board))
    assert reasons >= {"force_win", "stop_threats", "search"}


def test_the_defences_are_exactly_the_referees():
    for name, games in [("five_by_five", real_games("five_by_five")), ("gomoku", [THREE_FOURS])]:
        referee = REFEREES[name]
        starts = [game[:count] for game in games for count in range(4, len(game))]
        for moves in starts if name == "five_by_five" else games:
            mine, theirs = board = sides(moves)
            if referee.wins_within(theirs, mine, 4) and not referee.winning_squares(*board):
                position = VARIANTS[name].position_after(moves).threats()
                safe = {n for n in referee.empty(*board) if not referee.allows_a_win(*board, n)}
                assert set(threats.ThreatSearch(10**6).defences(position)) == safe


@pytest.mark.parametrize("name", REFEREES)
def test_a_review_calls_a_move_a_mistake_just_where_the_referee_does(name):
    referee, reasons = REFEREES[name], set()
    for game in [*real_games(name), *([[*THREE_FOURS, 125, 0]] if name == "gomoku" else [])]:
        for count, review in list(enumerate(VARIANTS[name].review(game)))[-12:]:
            board, square = sides(game[:count]), game[count]
            reasons.add(review.reason)
            if referee.completes(board[0], square):
                expected = "win"
            elif referee.allows_a_win(*board, square):
                is_lost = all(referee.allows_a_win(*board, one) for one in referee.empty(*board))
                expected = None if is_lost else "allow"
            elif referee.wins_within(*board, 4) and not referee.begins_a_win(*board, square, 5):
                expected = "miss"
            else:
                expected = None
            assert (review.reason and review.reason.partition("_")[0]) == expected
            assert review.mistake == (expected in ("allow", "miss"))
            if review.mistake:
                assert not referee.allows_a_win(*board, review.better_square)
            if expected == "miss":
                assert referee.begins_a_win(*board, review.better_square, 4)
    assert reasons >= {"win", "allow_forced_win", "miss_forced_win", None}


def test_a_review_is_bounded_and_claims_nothing_that_it_has_not_proved(monkeypatch):
    game, made, after = [*THREE_FOURS, 125], [], threats.Threats.after
    assert VARIANTS["gomoku"].review(game)[-1].mistake
    monkeypatch.setattr(reviews, "BUDGET", 3)
    monkeypatch.setattr(threats.Threats, "after", lambda *given: made.append(1) or after(*given))
    assert VARIANTS["gomoku"].review(game)[-1] == (False, None, None, None)
    assert len(made) <= 3 * len(game) + 3


def test_ultimates_review_has_wins_in_one():
    reasons = set()
    for seed in range(12):
        game = list(random_game("ultimate", seed))
        verdicts = VARIANTS["ultimate"].review([square for _, square in game])
        for (position, square), review in zip(game, verdicts, strict=True):
            reasons.add(review.reason)
            if review.mistake:
                better = position.play(review.better_square)
                assert not any(better.play(reply).winner for reply in better.legal_squares)
                played = position.play(square)
                allows = any(played.play(reply).winner for reply in played.legal_squares)
                assert allows == (review.reason == "allow_win")
                assert allows or better.winner
    assert reasons == {None, "win", "allow_win", "miss_win"}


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


def test_a_review_says_when_the_better_square_was_a_win_of_ones_own():
    verdict = VARIANTS["gomoku"].review([112, 0, 113, 1, 114, 2, 115, 3, 200, 4])[8]
    assert (verdict.reason, verdict.better_square) == ("allow_win", 116)
    assert verdict.explanation.endswith("Row 8, column 12 would have won first.")
