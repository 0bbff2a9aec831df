import pytest

from games.engine.variants import VARIANTS
from games.models import Game
from noughts_api import gates
from tests.boards import THREE_FOURS, random_game
from tests.client import X_WINS, ok, refused


def round_of(player, game, number=1):
    return player.get(f"/games/{game['id']}/rounds/{number}")


def test_a_classic_round_is_its_row_and_the_coachs_review(ada):
    game = ada.win()
    ok(ada.change(game, "restart"))
    answer = ok(round_of(ada, game))
    moves = answer.pop("moves")
    assert [answer] == ada.results("/rounds")
    same = ("mark", "square", "mistake", "reason", "explanation")
    for move, coached in zip(moves, ok(ada.get("/reviews/0,4,8,2,6,3,7"))["moves"], strict=True):
        assert [move[name] for name in same] == [coached[name] for name in same]
        assert move["better_square"] in (coached["safe_squares"] if move["mistake"] else [None])
        assert move["small_boards"] is move["next_board"] is None
    assert [move["square"] for move in moves if move["turning_point"]] == [2]


def test_only_your_own_recorded_rounds_are_found(ada, bob, guest):
    game, aborted = ada.host(bob, *X_WINS), ok(ada.change(ada.host(bob), "abort"))
    assert ok(round_of(bob, game))["opponent_player"]["name"] == "Ada"
    for asked in [(guest(), game), (ada, aborted), *((ada, game, n) for n in (0, 2, 10**30))]:
        refused(round_of(*asked), 404, "not_found")


def test_a_gomoku_review_waits_its_turn_and_shows_the_losing_move(ada, monkeypatch, admin_client):
    game = ada.play(ada.create(mode="local", variant="gomoku"), *THREE_FOURS, 125)
    while not game["ending"]:
        game = ada.play(game, ok(ada.get(f"/games/{game['id']}/hint"))["square"])
    turns, turn = [], gates.SEARCH.turn
    monkeypatch.setattr(gates.SEARCH, "turn", lambda: turns.append(1) or turn())
    moves = ok(round_of(ada, game))["moves"]
    assert (moves[21]["reason"], moves[-1]["reason"], turns) == ("allow_forced_win", "win", [1])
    assert moves[21]["better_square"] in {65, 66, 81, 95, 97, 129}
    assert (moves[0]["mistake"], moves[0]["reason"], moves[0]["explanation"]) == (False, None, None)
    page = admin_client.get(f"/admin/games/game/{game['id']}/change/").text
    assert moves[21]["explanation"] in page


def test_an_unfinished_round_has_no_turning_point_in_the_admin(ada, admin_client):
    game = ada.play(ada.create(mode="local"), 0, 1)
    address = f"/admin/games/game/{game['id']}/change/"
    page = admin_client.get(address).text
    assert ("Mistake." in page, "Turning point." in page) == (True, False)
    ada.play(game, 4, 8, 6, 3, 2)
    assert admin_client.get(address).text.count("Turning point.") == 1


def test_ultimate_has_its_small_boards_after_each_move(ada, admin_client):
    steps = list(random_game("ultimate", 3))
    game = ada.play(ada.create(mode="local", variant="ultimate"), *(one for _, one in steps))
    answer = ok(round_of(ada, game))
    expected = [position.play(square).small_boards for position, square in steps]
    assert [move["small_boards"] for move in answer["moves"]] == expected
    forced = []
    for position, square in steps:
        after = position.play(square)
        place = 3 * (square // 9 % 3) + square % 3
        forced.append(place if after.small_boards[place] == "-" and not after.finished else None)
    assert [move["next_board"] for move in answer["moves"]] == forced
    assert None in forced[:-1]
    assert (answer["small_boards"], answer["winning_lines"]) == (
        expected[-1],
        game["winning_lines"],
    )
    page = admin_client.get(f"/admin/games/game/{game['id']}/change/").text
    assert page.count("This wins the ") - bool(game["winner"]) == sum(map(expected[-1].count, "XO"))


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_round_with_no_moves(ada, variant):
    game = ok(ada.change(ada.create(variant=variant), "resign"))
    assert ok(round_of(ada, game))["moves"] == []


def test_a_full_gomoku_board(ada):
    crosses = [n for n in range(225) if (n % 15 + 2 * (n // 15)) % 4 < 2]
    noughts = [n for n in range(225) if n not in crosses]
    game = ada.create(mode="local", variant="gomoku")
    stored = Game.objects.get()
    stored.moves = [n for pair in zip(crosses, noughts, strict=False) for n in pair]
    stored.save()
    assert ada.play(game, crosses[-1])["ending"] == "full_board"
    assert len(ok(round_of(ada, game))["moves"]) == 225


def test_reasons_are_kept_and_those_of_older_moves_are_what_was_played_then(ada):
    game = ada.create(variant="gomoku", difficulty="easy", seed=1)
    stored = Game.objects.get()
    stored.moves = [112, 98, 128, 84, 96, 83]  # 7aece1b's `easy` ignored this open three.
    stored.save()

    def reasons(game):
        return [move["reason"] for move in game["moves"][1::2]]

    assert reasons(ada.read(game)) == ["nearby"] * 3
    assert reasons(ada.play(game, 0)) == [*["nearby"] * 3, "block_fork"]
    ok(ada.change(game, "undo"))
    assert reasons(ada.play(game, 80)) == [*["nearby"] * 3, "block"]
    ok(ada.change(game, "restart"))
    assert reasons(ada.play(game, 0)) == ["nearby"]
