"""The reviews of the bigger games, beside a search that shares no code with them."""

import pytest

from benchmarks import exhaustive, proofs
from games.engine.board import Mark
from games.engine.variants import VARIANTS, reviews, threats
from games.engine.variants.base import NOTHING_PROVED, MoveReview
from tests.boards import BIG, THREE_FOURS, real_games

GAMES = {"five_by_five": 120, "gomoku": 5, "ultimate": 15}
EVERY_REASON = {
    *(None, "win", "force_win"),
    *("allow_win", "allow_forced_win", "miss_win", "miss_forced_win"),
}


def squares(text):
    return [int(square) for square in text.split()]


def reasons_of(name, moves):
    return [verdict.reason for verdict in VARIANTS[name].review(moves)]


@pytest.mark.parametrize("name", BIG)
def test_no_verdict_is_false_and_no_win_is_unexplained(name):
    reasons = set()
    for moves in proofs.seeded_games(name, range(GAMES[name])):
        verdicts = VARIANTS[name].review(moves)
        reasons |= {verdict.reason for verdict in verdicts}
        assert proofs.false_verdicts(name, moves, verdicts) == []
        for verdict in verdicts:
            assert verdict.mistake == (verdict.reason not in (None, "win", "force_win"))
        winner = VARIANTS[name].position_after(moves).winner
        if winner:
            assert proofs.is_explained(verdicts)
            assert reviews.turning_point(verdicts, winner) < len(moves) - 1
    assert reasons >= EVERY_REASON - {"miss_win"}


def test_the_second_opinion_can_disagree():
    game = exhaustive.GAMES["five_by_five"]
    moves = squares("17 16 7 13 8")
    assert exhaustive.is_true(game, moves, "force_win", None)
    assert not exhaustive.is_true(game, moves, "miss_forced_win", 12)
    assert not exhaustive.is_true(game, moves, "allow_forced_win", 12)
    assert not exhaustive.is_true(game, moves[:1], "force_win", None)


def expected_reason(game, position, square):
    def has_defence(position):
        """A threat is a defence only if there is still one once it has been blocked."""
        for square in game.legal_squares(position):
            if game.allows_a_win(position, square):
                continue
            after = position.after(square)
            threatened = game.winning_squares(after.passed())
            if len(threatened) != 1 or square in game.winning_squares(position):
                return True
            blocked = after.after(min(threatened))
            if not game.legal_squares(blocked) or has_defence(blocked):
                return True
        return False

    if square in game.winning_squares(position):
        return "win"
    after = position.after(square)
    could_win = game.has_win_by_threats(position, 4)
    if game.has_win_by_threats(after, 4):
        return "allow" if could_win or has_defence(position) else None
    if game.is_lost(after):
        return "force"
    return "miss" if could_win and has_defence(after) else None


@pytest.mark.parametrize("name", ["five_by_five", "gomoku"])
def test_a_review_gives_a_verdict_just_where_the_search_does(name):
    game = exhaustive.GAMES[name]
    kinds = set()
    for moves in [*real_games(name), *([[*THREE_FOURS, 125, 0]] if name == "gomoku" else [])]:
        for count, reason in list(enumerate(reasons_of(name, moves)))[-12:]:
            position = exhaustive.position_after(moves[:count])
            expected = expected_reason(game, position, moves[count])
            kind = reason and reason.partition("_")[0]
            assert kind == expected
            kinds.add(kind)
    assert kinds == {None, "win", "force", "allow", "miss"}


def test_ultimates_review_sees_just_the_wins_within_three_moves():
    game = exhaustive.GAMES["ultimate"]
    reasons = set()
    for moves in proofs.seeded_games("ultimate", [0, 1, 2, 3, 4, 9, 14, 19]):
        for count, reason in list(enumerate(reasons_of("ultimate", moves)))[-12:-1]:
            position = exhaustive.position_after(moves[:count])
            after = position.after(moves[count])
            if game.has_win(after):
                expected = None if game.is_lost(position) else "allow"
            elif game.is_lost(after):
                expected = "force"
            else:
                expected = "miss" if game.has_win(position) else None
            assert (reason and reason.partition("_")[0]) == expected
            reasons.add(reason)
    assert reasons == EVERY_REASON - {"win"}


@pytest.mark.parametrize(
    ("name", "moves", "square"),
    [
        ("five_by_five", "17 16 7 13 8 0 12 2 22", 8),
        ("gomoku", "48 0 49 14 168 210 169 224 50 7 170 47 171 172 167", 170),
    ],
)
def test_a_move_that_still_wins_is_no_mistake(name, moves, square):
    moves = squares(moves)
    verdict = VARIANTS[name].review(moves)[moves.index(square)]
    assert verdict == (False, "force_win", "Whatever O replies, X has a win by threats.", None)


def test_a_miss_claims_only_that_a_reply_leaves_no_win_by_threats():
    verdict = VARIANTS["gomoku"].review([112, 0, 113, 2, 114, 4, 200])[-1]
    assert verdict.explanation == (
        "Row 8, column 11 would have begun a win by threats. "
        "Now O has a reply that leaves X no win by threats."
    )


def test_a_threat_that_only_puts_the_loss_off_is_no_defence():
    # X has two open threes. O's three along the top can make one threat, and no more.
    moves = squares("48 0 49 1 168 2 169 224 50 210 170 30")
    assert not exhaustive.GAMES["gomoku"].is_lost(exhaustive.position_after(moves[:-1]))
    assert reasons_of("gomoku", moves)[-2:] == [None, None]


def test_a_threat_that_gains_time_for_a_block_is_a_defence():
    verdict = VARIANTS["five_by_five"].review(squares("6 11 8 7 18 13 12 0 24"))[5]
    assert verdict.reason == "allow_forced_win"
    assert verdict.explanation.endswith("would have gained the time to stop that win.")


def test_a_threat_that_leaves_a_long_win_is_not_said_to_stop_it():
    moves = squares("12 18 22 21 14 16 15 24 7 17 19 9 13 11 1")
    verdict = VARIANTS["five_by_five"].review(moves)[6]
    assert verdict.explanation.endswith("would have gained the time to stop that win.")


def test_a_block_is_said_to_stop_the_win_even_if_it_is_also_a_threat():
    verdict = VARIANTS["five_by_five"].review(squares("11 13 7 18 15 4 3"))[5]
    assert verdict.explanation.endswith("Row 1, column 4 would have stopped that win.")


@pytest.mark.parametrize(
    ("moves", "number", "reason"),
    [
        ("17 12 23 16 20 11 7 13 14 10", 6, "allow_forced_win"),
        ("6 1 12 9 10 2 18 24 4", 8, "miss_win"),
    ],
)
def test_a_defence_on_the_small_board_may_begin_with_several_threats(moves, number, reason):
    assert reasons_of("five_by_five", squares(moves))[number] == reason


def test_a_round_that_was_lost_without_a_mistake_has_a_forced_win():
    verdicts = VARIANTS["five_by_five"].review(squares("19 7 17 6 18 16 9 11 21 1"))
    assert not any(verdict.mistake for verdict in verdicts)
    assert verdicts[reviews.turning_point(verdicts, Mark.O)].reason == "force_win"


@pytest.mark.parametrize("name", BIG)
def test_a_win_is_explained_however_small_the_budget(name, monkeypatch):
    monkeypatch.setattr(reviews, "BUDGET", 0)
    game = exhaustive.GAMES[name]
    for moves in proofs.seeded_games(name, range(4, 24, 5)):
        if not VARIANTS[name].position_after(moves).winner:
            continue
        verdicts = VARIANTS[name].review(moves)
        assert proofs.is_explained(verdicts)
        position = exhaustive.position_after(moves[:-2])
        better_square = verdicts[-2].better_square
        if better_square is None:
            assert game.is_lost(position)
        elif better_square not in game.winning_squares(position):
            assert not game.winning_squares(position.after(better_square))


def test_a_review_is_bounded_and_claims_nothing_that_it_has_not_proved(monkeypatch):
    game = [*THREE_FOURS, 125]
    positions_made = []
    after = threats.Threats.after

    def counted_after(position, square):
        positions_made.append(square)
        return after(position, square)

    assert VARIANTS["gomoku"].review(game)[-1].mistake
    monkeypatch.setattr(reviews, "BUDGET", 3)
    monkeypatch.setattr(threats.Threats, "after", counted_after)
    assert VARIANTS["gomoku"].review(game)[-1] == NOTHING_PROVED
    assert len(positions_made) <= 3 * len(game) + 3


def test_a_review_says_when_the_better_square_was_a_win_of_ones_own():
    verdict = VARIANTS["gomoku"].review([112, 0, 113, 1, 114, 2, 115, 3, 200, 4])[8]
    assert (verdict.reason, verdict.better_square) == ("allow_win", 116)
    assert verdict.explanation.endswith("Row 8, column 12 would have won first.")


@pytest.mark.parametrize(
    ("reasons", "winner", "expected"),
    [
        ("- allow_forced_win force_win - force_win - win", Mark.X, 1),
        ("- - force_win - force_win - win", Mark.X, 2),
        ("- allow_forced_win miss_forced_win - force_win - win", Mark.X, 4),
        ("force_win - miss_win miss_forced_win force_win - win", Mark.X, 4),
        ("- allow_win miss_win allow_win win", Mark.X, 3),
        ("miss_win - - -", Mark.O, 0),
        ("- allow_win miss_win -", None, 2),
        ("- allow_win miss_win", Mark.X, None),
        ("- - -", Mark.X, None),
    ],
)
def test_the_turning_point_is_where_the_last_win_began(reasons, winner, expected):
    verdicts = [
        MoveReview(reason.startswith(("allow", "miss")), reason, "") for reason in reasons.split()
    ]
    assert reviews.turning_point(verdicts, winner) == expected
