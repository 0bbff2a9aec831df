import pytest

from games.api.analysis.positions import PositionSerializer, analyse
from games.engine.opponents import DIFFICULTIES
from tests.boards import ALL
from tests.client import faults, ok

OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}


def test_a_position_in_full(anyone):
    position = ok(anyone.get("/positions/x._-O..-X"))
    assert (position["board"], position["canonical"]) == ("X---O---X", "--X-O-X--")
    assert (position["status"], position["turn"], position["value"]) == ("in_progress", "O", "draw")
    assert (position["hint"]["square"], position["hint"]["reason"]) == (1, "block_fork")
    assert position["hint"]["effect"] == "threat_stops_fork"
    assert position["hint"]["lines"] == [[1, 4, 7]]
    forecasts = [
        (move["square"], move["value"], move["moves_to_end"]) for move in position["moves"]
    ]
    assert forecasts[:2] == [(1, "draw", 6), (2, "loss", 4)]
    assert position["choices"][2] == {
        "difficulty": "medium",
        "reason": "most_lines",
        "squares": [2, 6],
    }


def test_opening_theory_can_be_read_from_the_answers(anyone):
    odds = [move["random_win_rate"] for move in ok(anyone.get("/positions/---------"))["moves"]]
    assert [round(odds[square], 4) for square in (4, 0, 1)] == [0.6929, 0.6071, 0.5357]
    replies = ok(anyone.get("/positions/-X-------"))["moves"]
    assert [move["square"] for move in replies if move["value"] == "draw"] == [0, 2, 4, 7]


def test_the_answers_for_all_boards_agree_with_one_another():
    present = PositionSerializer().to_representation
    answers = {board: present(analyse(board)) for board in ALL}
    for board, position in answers.items():
        if board.finished:
            assert position["status"] == ("won" if board.winner else "drawn")
            assert position["turn"] is position["value"] is position["hint"] is None
            assert position["moves"] == position["choices"] == []
            continue
        values = {move["square"]: move["value"] for move in position["moves"]}
        assert tuple(values) == board.legal_squares
        for square, value in values.items():
            after = answers[board.play(square)]
            assert value == ("win" if after["winner"] else OPPOSITE[after["value"] or "draw"])
        best = min(values.values(), key=list(OPPOSITE).index)
        assert position["value"] == values[position["hint"]["square"]] == best
        assert [choice["difficulty"] for choice in position["choices"]] == list(DIFFICULTIES)


@pytest.mark.parametrize(
    ("board", "why"),
    [
        ("XX-------", "X has 2 marks and O has 0"),
        ("O--------", "X has 0 marks and O has 1"),
        ("XXXOOO---", "two winners"),
        ("XXXOO-O--", "O played after X had won"),
        ("OOOXX-XX-", "X played after O had won"),
        ("X-O", "nine characters"),
        ("X---0---X", "nine characters"),
    ],
)
def test_an_impossible_board_says_what_is_impossible(anyone, board, why):
    assert why in faults(anyone.get(f"/positions/{board}"))["board"]
