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
