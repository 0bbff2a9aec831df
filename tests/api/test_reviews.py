import pytest

from tests.client import faults, ok


def test_a_review_marks_the_mistake(anyone):
    review = ok(anyone.get("/reviews/0,4,8,2,6,3,7"))
    assert (review["board"], review["status"], review["winner"]) == ("X-OOO-XXX", "won", "X")
    assert [move for move in review["moves"] if move["mistake"]] == [
        {
            "mark": "O",
            "square": 2,
            "value_before": "draw",
            "value_after": "loss",
            "mistake": True,
            "safe_squares": [1, 3, 5, 7],
            "reason": "allow_fork",
            "explanation": "This lets X fork at the bottom left.",
        }
    ]


def test_a_beginning_can_be_reviewed_with_its_commas_escaped(anyone):
    review = ok(anyone.get("/reviews/0%2C4"))
    assert (review["status"], review["winner"], len(review["moves"])) == ("in_progress", None, 2)


@pytest.mark.parametrize(
    ("squares", "why"),
    [
        ("0,0", "Move 2 is not legal: square 0 is taken"),
        ("0,3,1,4,2,5", "Move 6 is not legal: the game is over"),
        *[(squares, "0 to 8") for squares in ("9", "048", "0,,4", "0,4,", "-1", "x")],
    ],
)
def test_squares_that_are_no_game_say_why(anyone, squares, why):
    assert why in faults(anyone.get(f"/reviews/{squares}"))["squares"]


@pytest.mark.parametrize(
    ("squares", "reasons"),
    [
        ("0,4,8,2,6,3,7", "safe safe safe allow_fork fork lost win"),
        ("0,1,2", "safe allow_forced_win miss_forced_win"),
        ("0,3,1,4,8", "safe allow_forced_win force_win lost allow_win"),
    ],
)
def test_each_move_has_a_reason_code(anyone, squares, reasons):
    moves = ok(anyone.get(f"/reviews/{squares}"))["moves"]
    assert [move["reason"] for move in moves] == reasons.split()


def test_a_missed_win_says_which_kind(anyone):
    def last(squares):
        return ok(anyone.get(f"/reviews/{squares}"))["moves"][-1]["explanation"]

    assert "misses the chance to complete the top row" in last("0,3,1,4,8")
    assert "misses the chance to force a win" in last("0,1,2")
