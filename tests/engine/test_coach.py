import re
from collections import defaultdict

import pytest

from games.engine.board import parse_board
from games.engine.coach import HINT_EFFECTS, LINE_NAMES, SQUARE_NAMES, hint, review, review_move
from games.engine.solver import forecast, forecast_move, safe_squares
from games.engine.tactics import fork_squares, threats, winning_squares
from tests.boards import UNFINISHED


def test_every_hint_is_safe_and_takes_the_quickest_win():
    for board in UNFINISHED:
        square = hint(board).square
        assert square in safe_squares(board)
        moves = [forecast_move(board, other) for other in board.legal_squares]
        if wins := [move.moves_to_end for move in moves if move.value == "win"]:
            assert forecast_move(board, square).moves_to_end == min(wins)


def test_every_hint_is_one_sentence_that_names_its_square_and_admits_a_loss():
    for board in UNFINISHED:
        square, _, sentence, *_ = hint(board)
        assert f"ake {SQUARE_NAMES[square]}:" in sentence
        assert sentence.index(".") == len(sentence) - 1
        assert ("can win whatever you do" in sentence) == (forecast(board).value == "loss")


def test_hints_with_one_effect_have_one_sentence_and_list_its_lines():
    sentences = defaultdict(set)
    for board in UNFINISHED:
        square, _, sentence, effect, lines = hint(board)
        names = [LINE_NAMES[line] for line in lines]
        if names:
            assert " and ".join(names) in sentence
            sentence = sentence.replace(" and ".join(names), "{lines}")
        assert not any(name in sentence for name in LINE_NAMES.values())
        sentence = sentence.replace(SQUARE_NAMES[square], "{square}")
        sentence = re.sub(rf"\b{board.mover}\b", "{me}", sentence)
        sentence = re.sub(rf"\b{board.mover.other}\b", "{them}", sentence)
        sentences[effect].add(sentence)
    assert {effect: len(found) for effect, found in sentences.items()} == dict.fromkeys(
        HINT_EFFECTS, 1
    )


def test_every_claim_about_a_safe_move_is_true():
    for board in UNFINISHED:
        me, them = board.mover, board.mover.other
        for square in safe_squares(board):
            after = board.play(square)
            words = review_move(board, square).explanation
            if square == hint(board).square:
                words += hint(board).explanation
            named = {line for line, name in LINE_NAMES.items() if name in words}
            if "and wins" in words:
                assert named == set(after.winning_lines) != set()
            elif "completing" in words:
                assert named == {line for gap, line in threats(board, them) if gap == square}
            elif named:
                assert named == {line for _, line in threats(after, me)}
                assert not winning_squares(after, them)
            if "can only stop one" in words:
                assert len(winning_squares(after, me)) > 1
            if "two threats at once there" in words:
                assert square in fork_squares(board, them)
            if "can force a win" in words or "leads to" in words:
                assert forecast(after).value == "loss"
            if "cannot force a win" in words:
                assert forecast(after).value == "draw"


@pytest.mark.parametrize(
    ("board", "reason", "explanation"),
    [
        ("OO--X--X-", "block", "Take the top right: it stops O completing the top row."),
        ("XX-OO----", "win", "Take the top right: it completes the top row and wins."),
        (
            "X---O---X",
            "block_fork",
            "Take the top middle: it threatens the middle column, "
            "so X must block instead of making two threats at once.",
        ),
        (
            "XO--X----",
            "block",
            "X can win whatever you do, but take the bottom right: "
            "it stops X completing the diagonal from the top left.",
        ),
        (
            "--XO-----",
            "force_win",
            "Take the centre: it makes O block the diagonal from the top right, "
            "and then X can force a win.",
        ),
    ],
)
def test_a_hint_in_plain_words(board, reason, explanation):
    assert hint(parse_board(board))[1:3] == (reason, explanation)


def test_a_review_finds_where_the_game_was_lost():
    (mistake,) = [move for move in review([0, 4, 8, 2, 6, 3, 7]) if move.mistake]
    explanation = "This lets X fork at the bottom left."
    assert mistake == ("O", 2, "draw", "loss", True, [1, 3, 5, 7], "allow_fork", explanation)


def test_every_mistake_names_the_win_that_it_gives_away_or_misses():
    for board in UNFINISHED:
        for square in board.legal_squares:
            move = review_move(board, square)
            assert move.mistake == (square not in move.safe_squares)
            gift, miss = move.mistake and move.value_after == "loss", move.value_before == "win"
            assert ("lets" in move.explanation) == gift
            assert ("misses" in move.explanation) == (move.mistake and miss)
            if move.mistake:
                winning_board = board.play(square) if gift else board
                assert move.explanation.endswith(f"{SQUARE_NAMES[hint(winning_board).square]}.")
