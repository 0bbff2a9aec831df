"""A remote game says what made its version, and which of the two players did it."""

import pytest

from games import players
from games.models import Player
from tests.client import DRAW, X_WINS, ok


def last_change(player, game):
    change = player.read(game)["remote"]["last_change"]
    return change["type"], change["by"]


def assert_last_change(game, change_type, *, by, other):
    assert last_change(by, game) == (change_type, "you")
    assert last_change(other, game) == (change_type, "opponent")


def test_creating_joining_and_moving(ada, bob):
    game = ada.create(mode="remote")
    assert game["remote"]["last_change"] == {"type": "created", "by": "you"}
    assert ok(bob.join(game))["remote"]["last_change"] == {"type": "joined", "by": "you"}
    assert_last_change(game, "joined", by=bob, other=ada)
    ada.play(game, 4)
    assert_last_change(game, "moved", by=ada, other=bob)
    bob.play(game, 0)
    assert_last_change(game, "moved", by=bob, other=ada)


@pytest.mark.parametrize("squares", [X_WINS, DRAW])
def test_a_move_that_ends_the_round_is_a_move(ada, bob, squares):
    assert_last_change(ada.host(bob, *squares), "moved", by=ada, other=bob)


@pytest.mark.parametrize(("action", "change"), [("resign", "resigned"), ("abort", "aborted")])
def test_either_player_can_end_a_round(ada, bob, action, change):
    for by, other in [(ada, bob), (bob, ada)]:
        game = ok(by.change(ada.host(bob, 4), action))
        assert_last_change(game, change, by=by, other=other)


def test_in_a_pairing_the_second_has_joined_and_renewing_a_search_is_no_change(ada, bob):
    for search in (ada.match(), ada.match()):
        assert search["version"] == 0
        assert search["remote"]["last_change"] == {"type": "created", "by": "you"}
    assert_last_change(bob.match(), "joined", by=bob, other=ada)


@pytest.mark.parametrize(
    ("squares", "ending"), [((), "aborted"), ((4,), "aborted"), ((4, 0), "timeout")]
)
def test_whoever_ran_out_of_time_has_timed_out(ada, bob, travel, squares, ending):
    game, *seats = ada.meet(bob, *squares)
    travel(minutes=1)
    late = seats.pop(len(squares) % 2)
    assert_last_change(game, "timed_out", by=late, other=seats[0])
    assert ada.read(game)["ending"] == ending


def test_an_offer_is_made_declined_withdrawn_and_accepted(ada, bob):
    game = ada.host(bob, *X_WINS)
    for by, other, action, change in [
        (bob, ada, "cancel-rematch", "rematch_declined"),
        (ada, bob, "cancel-rematch", "rematch_withdrawn"),
        (bob, ada, "restart", "rematch_started"),
    ]:
        ok(ada.change(game, "restart"))
        assert_last_change(game, "rematch_offered", by=ada, other=bob)
        ok(by.change(game, action))
        assert_last_change(game, change, by=by, other=other)


@pytest.mark.parametrize(
    "cause",
    [
        lambda ada, bob: ok(ada.put(f"/blocks/{bob.me['id']}"), 204),
        lambda ada, bob: ok(bob.put(f"/blocks/{ada.me['id']}"), 204),
        lambda ada, bob: players.set_suspended(player=Player(id=bob.me["id"]), suspended=True),
        lambda ada, bob: ada.meet(bob, turn_seconds=60),
    ],
    ids=["blocks", "is blocked", "suspension", "paired again"],
)
def test_an_offer_that_the_service_withdraws_names_nobody(ada, bob, cause):
    game, _, _ = ada.meet(bob, *X_WINS)
    ok(ada.change(game, "restart"))
    cause(ada, bob)
    assert last_change(ada, game) == last_change(bob, game) == ("rematch_withdrawn", None)


@pytest.mark.parametrize("squares", [(), X_WINS])
def test_an_erased_player_has_left(ada, bob, squares):
    games = ada.host(bob, *squares), bob.host(ada, *squares)
    ok(bob.delete("/players/me"), 204)
    assert [last_change(ada, game) for game in games] == [("left", "opponent")] * 2


def test_a_game_between_strangers_is_matched_in_every_round(ada, bob):
    assert ada.host(bob)["remote"]["matched"] is False
    game, _, _ = ada.meet(bob, *X_WINS)
    assert game["remote"]["matched"] is True
    ok(ada.change(game, "restart"))
    remote = ok(bob.change(game, "restart"))["remote"]
    assert (remote["matched"], remote["rated"]) == (True, False)
