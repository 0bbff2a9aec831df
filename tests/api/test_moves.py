import pytest

from games.engine.board import replay
from games.engine.opponents import DIFFICULTIES
from games.models.saving import results
from tests.client import BEATS_MEDIUM, DRAW, X_WINS, faults, ok, refused


def test_a_winning_move_ends_the_round_with_no_reply(ada):
    game = ada.win()
    assert (game["board"], game["version"]) == ("X-OOO-XXX", 4)
    assert (game["status"], game["winner"], game["ending"]) == ("won", "X", "line")
    assert (game["message"], game["winning_lines"]) == ("Player X Wins!", [[6, 7, 8]])
    assert (game["turn"], game["legal_squares"]) == (None, [])
    assert refused(ada.change(game, "moves", square=1), 409, "game_over")["game"] == game


@pytest.mark.parametrize("mark", "XO")
@pytest.mark.parametrize("name", DIFFICULTIES)
def test_every_reply_is_its_difficultys_choice_with_the_reason(ada, name, mark):
    game = ada.create(difficulty=name, mark=mark, seed=3)
    while game["turn"]:
        game = ada.play(game, game["legal_squares"][0])
    boards = replay(move["square"] for move in game["moves"])
    for board, move in zip(boards, game["moves"], strict=False):
        reason, squares = DIFFICULTIES[name].choice(board)
        assert move["reason"] == (None if move["mark"] == mark else reason)
        assert move["mark"] == mark or move["square"] in squares


def test_in_a_local_game_one_token_plays_both_marks(ada):
    game = ada.play(ada.create(mode="local"), 0)
    assert (game["you"], game["difficulty"], game["message"]) == (None, None, "Player O's Turn")
    game = ada.play(game, *DRAW[1:])
    assert (game["status"], game["ending"], game["message"]) == (
        "drawn",
        "full_board",
        "Game Drawn!",
    )


def test_a_last_move_that_completes_two_lines_is_a_win(ada):
    game = ada.play(ada.create(mode="local"), 1, 4, 2, 5, 3, 7, 6, 8, 0)
    assert (game["ending"], game["winning_lines"]) == ("line", [[0, 1, 2], [0, 3, 6]])


def test_a_taken_square_is_refused_with_the_free_ones(ada):
    game = ada.play(ada.create(), 0)
    problem = refused(ada.change(game, "moves", square=4), 409, "square_taken")
    assert "1, 2, 3, 5, 6, 7, 8" in problem["detail"]
    assert problem["game"] == game == ada.read(game)


@pytest.mark.parametrize(
    "square", [True, False, 4.5, 9, -1, "0_4", None, [4], {}, "", "٤", 1e300, 10**30]
)
def test_anything_but_a_square_is_refused(ada, square):
    game = ada.create()
    assert "Squares are 0 to 8" in faults(ada.change(game, "moves", square=square))["square"]
    assert ada.read(game) == game


@pytest.mark.parametrize("square", [4, "4", " 4 ", 4.0])
def test_a_square_that_is_plainly_meant_is_played(ada, square):
    assert ada.play(ada.create(mode="local"), square)["board"] == "----X----"


def test_a_repeat_gets_the_game_and_a_later_resend_is_stale(ada):
    game = ada.create()
    first = ok(ada.change(game, "moves", square=0, version=0))
    assert ok(ada.change(game, "moves", square="0", version="0")) == first
    for action, fields in [("moves", {"square": 1}), ("undo", {}), ("restart", {})]:
        stale = ada.change(game, action, version=0, **fields)
        assert refused(stale, 409, "stale_version")["game"] == first
    ada.play(game, 1)
    for version in (0, 3):
        refused(ada.change(game, "moves", square=0, version=version), 409, "stale_version")


def test_a_resent_winning_move_is_one_win(ada):
    game = ada.win()
    assert ok(ada.change(game, "moves", square=7, version=3)) == game
    assert ada.tally() == (1, 0, 0)


def test_refusals_are_checked_in_the_documented_order(ada, bob):
    local, waiting = ada.play(ada.create(mode="local"), *X_WINS), ada.create(mode="remote")
    refused(ada.change(local, "resign", version=99), 409, "wrong_mode")
    refused(ada.change(waiting, "moves", square=0, version=99), 409, "stale_version")
    refused(ada.change(local, "moves", square=0, version=99), 409, "stale_version")
    refused(ada.change(ada.host(bob, *X_WINS), "moves", square=0), 409, "game_over")
    refused(ada.change(ada.host(bob, 0), "moves", square=0), 409, "not_your_turn")


@pytest.mark.django_db(transaction=True)
def test_the_last_move_the_round_and_the_score_are_one_transaction(ada, monkeypatch):
    fields, squares = BEATS_MEDIUM
    game = ada.play(ada.create(**fields), *squares[:-1])
    monkeypatch.setattr(results, "count", lambda game: 1 / 0)
    response = ada.change(game, "moves", square=squares[-1])
    assert response.headers["X-Request-ID"] in refused(response, 500, "internal_error")["detail"]
    assert (ada.read(game), ada.results("/rounds")) == (game, [])
