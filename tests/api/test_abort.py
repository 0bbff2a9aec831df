from functools import partial

import pytest

from tests.client import X_WINS, at_once, ok, refused


@pytest.mark.parametrize("squares", [(), (4,)])
@pytest.mark.parametrize("seat", [0, 1])
def test_either_player_can_abort_until_both_have_moved(ada, bob, seat, squares):
    game, player = ada.host(bob, *squares), (ada, bob)[seat]
    aborted = ok(player.change(game, "abort", version=game["version"]))
    facts = [aborted[name] for name in ("status", "ending", "winner", "message")]
    assert facts == ["drawn", "aborted", None, "Round Aborted"]
    assert ok(player.change(game, "abort", version=game["version"])) == aborted
    refused(player.change(game, "abort"), 409, "game_over")
    assert (ada.tally(), bob.tally(), ada.results("/rounds")) == ((0, 0, 0), (0, 0, 0), [])
    ok(ada.change(game, "restart"))
    assert ok(bob.change(game, "restart"))["turn"] == "X"


def test_what_cannot_be_aborted(ada, bob):
    refused(ada.change(ada.host(bob, 0, 4), "abort"), 409, "round_in_progress")
    refused(ada.change(ada.create(mode="remote"), "abort"), 409, "waiting_for_opponent")
    for action in ("abort", "cancel-rematch"):
        refused(ada.change(ada.create(), action), 409, "wrong_mode")


@pytest.mark.django_db(transaction=True)
def test_an_abort_that_races_a_move_has_one_outcome(ada, bob):
    for _ in range(8):
        game = ada.host(bob, 0)
        race = partial(ada.change, game, "abort"), partial(bob.change, game, "moves", square=4)
        statuses, game = [answer.status_code for answer in at_once(*race)], ada.read(game)
        outcome = statuses, game["ending"], len(game["moves"])
        assert outcome in [([200, 409], "aborted", 1), ([409, 200], None, 2)]


@pytest.mark.parametrize("seat", [0, 1])
def test_an_offer_can_be_withdrawn_or_declined(ada, bob, seat):
    game, player = ada.host(bob, *X_WINS), (ada, bob)[seat]
    assert ok(ada.change(game, "cancel-rematch")) == game
    offered = ok(ada.change(game, "restart"))
    cancelled = ok(player.change(game, "cancel-rematch"))
    assert cancelled["remote"]["rematch_offered_by"] is None
    refused(bob.change(game, "restart", version=offered["version"]), 409, "stale_version")
    assert ok(bob.change(game, "restart"))["round"] == 1
