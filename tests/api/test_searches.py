"""Seeing who is waiting, and having a match for each clock."""

import pytest

from games.lobby import matching
from games.models import Game
from noughts_api.config import Rate
from tests.client import X_WINS, ok, refused
from tests.steps import block, suspend

DAY = 86_400


def queues(player):
    """Returns the variant, the clock and the number of waiting players of each queue."""
    answer = ok(player.get("/searches"))
    assert list(answer) == ["results"]
    return [tuple(one.values()) for one in answer["results"]]


def test_it_lists_the_queues_that_the_caller_could_join_fullest_first(ada, bob, guest, travel):
    cy, blocked, blocker = guest(), guest(), guest()
    assert queues(ada) == []
    block(bob, cy)
    block(ada, blocked)
    block(blocker, ada)
    bob.match(variant="gomoku", turn_seconds=600)
    cy.match(variant="gomoku", turn_seconds=600)
    bob.match(turn_seconds=30, wait_seconds=5)
    ada.match(turn_seconds=40)
    blocked.match(turn_seconds=50)
    blocker.match(turn_seconds=60)
    bob.create(mode="remote")
    assert ada.results("/searches")[0] == {"variant": "gomoku", "turn_seconds": 600, "players": 2}
    assert queues(ada) == [("gomoku", 600, 2), ("classic", 30, 1)]

    travel(seconds=6)
    assert ada.match(variant="gomoku", turn_seconds=600)["status"] == "in_progress"
    assert queues(ada) == []  # Cy still waits, but Ada now has a first round with that clock.
    ok(ada.change(ada.match(turn_seconds=600), "resign"))
    assert queues(ada) == [("gomoku", 600, 1)]
    suspend(ada)
    assert queues(ada) == []


def test_it_lists_twenty_at_most(ada, guest):
    for first in range(30, 55, 5):
        other = guest()
        for seconds in range(first, first + 5):
            other.match(turn_seconds=seconds)
    assert len(queues(ada)) == 20


def test_a_slow_game_does_not_stop_a_live_one(ada, bob, guest):
    slow, *_ = ada.meet(bob, turn_seconds=DAY)
    live = ada.match(turn_seconds=30, variant="gomoku")
    assert live["status"] == "waiting"
    assert live["id"] != slow["id"]
    assert ada.match(turn_seconds=30)["id"] == live["id"]
    assert ada.match(turn_seconds=DAY)["id"] == ada.match()["id"] == slow["id"]
    assert guest().match(variant="gomoku")["id"] == ada.match(turn_seconds=30)["id"] == live["id"]


def test_with_no_clock_named_the_oldest_is_given_and_renewed(ada, bob, travel):
    oldest = ada.match(turn_seconds=50)
    travel(seconds=10)
    later, *_ = ada.meet(bob, turn_seconds=600)
    renewed = ada.match()
    assert renewed["id"] == oldest["id"]
    assert renewed["remote"]["invite_expires_at"] > oldest["remote"]["invite_expires_at"]
    travel(seconds=61)
    assert ada.match()["id"] == later["id"]
    assert ada.match(turn_seconds=50)["id"] != oldest["id"]


def test_a_sixth_match_is_refused_but_a_resend_is_not(ada, bob, travel):
    playing = [ada.meet(bob, turn_seconds=seconds)[0] for seconds in (600, 700)]
    waiting = [ada.match(turn_seconds=seconds) for seconds in (30, 40, 50)]
    bob.match(turn_seconds=60)
    sixth = refused(ada.post("/games/match", json={"turn_seconds": 60}), 409, "too_many_matches")
    assert (sixth["game"], len(ada.results("/games"))) == (None, matching.MAX_MATCHES)
    assert ada.match(turn_seconds=40)["id"] == waiting[1]["id"]
    ok(ada.change(playing[0], "resign"))
    assert ada.match(turn_seconds=60)["status"] == "in_progress"
    travel(seconds=61)  # The searches lapse, and count no longer.
    assert ada.match(turn_seconds=70)["status"] == "waiting"


def test_lapsed_searches_do_not_pile_up(ada, travel):
    for seconds in range(30, 34):
        ada.match(turn_seconds=seconds)
        travel(seconds=61)
    assert Game.objects.count() == 1


def test_a_player_who_has_aborted_too_many_is_paired_in_no_other_queue(ada, bob, settings, travel):
    settings.ABORT_LIMIT = Rate(2, 3600)
    slow = ada.match(turn_seconds=DAY, wait_seconds=DAY)
    for still_listed in ([("classic", DAY, 1)], []):
        ok(ada.change(ada.meet(bob, turn_seconds=30)[0], "abort"))
        assert queues(bob) == still_listed
    assert bob.match(turn_seconds=DAY)["status"] == "waiting"
    assert queues(ada) == []
    travel(hours=1)
    assert bob.match(turn_seconds=DAY)["id"] == slow["id"]


def test_a_pairing_leaves_the_other_searches_alone(ada, bob):
    searches = [ada.match(turn_seconds=seconds) for seconds in (30, DAY)]
    bob.match(turn_seconds=30)
    assert [ada.read(game)["status"] for game in searches] == ["in_progress", "waiting"]


def test_every_search_ends_with_a_suspension_or_an_erasure(ada, bob, guest):
    for seconds in (30, 40):
        ada.match(turn_seconds=seconds)
        bob.match(turn_seconds=seconds + 1)
    suspend(ada)
    ok(bob.delete("/players/me"), 204)
    assert queues(guest()) == []


def test_two_rated_rounds_at_once_are_both_rated(ada, bob):
    first, second = (ada.meet(bob, *X_WINS[:2], turn_seconds=clock)[0] for clock in (30, DAY))
    changes = [ok(bob.change(one, "resign"))["remote"]["rating_change"] for one in (first, second)]
    assert changes == [-16, -15]
    assert [(one["rating"], one["played"]) for one in ada.results("/ratings")] == [(1531, 2)]


def test_a_search_that_is_passed_over_holds_up_nobody_behind_it(ada, bob, guest, settings):
    ada.match(turn_seconds=DAY)
    for _ in range(settings.ABORT_LIMIT.requests):
        ok(ada.change(ada.meet(bob, turn_seconds=30)[0], "abort"))
    behind = bob.match(turn_seconds=DAY)
    assert guest().match(turn_seconds=DAY)["id"] == behind["id"]


@pytest.mark.parametrize("is_paired", [False, True])
@pytest.mark.parametrize("clock", [{}, {"turn_seconds": 30}])
def test_a_named_variant_never_gives_a_game_of_another(ada, bob, is_paired, clock):
    game = ada.match(variant="gomoku")
    if is_paired:
        bob.match(variant="gomoku")
    before = ada.read(game)
    answer = ada.post("/games/match", json={"variant": "classic"} | clock)
    assert refused(answer, 409, "other_match")["game"] == before
    assert ada.results("/games") == [before]
    assert ada.match(**clock)["id"] == game["id"]


def test_with_no_clock_a_variant_gives_its_oldest_or_else_means_thirty_seconds(ada):
    ada.match(variant="gomoku", turn_seconds=40)
    oldest = ada.match(variant="classic", turn_seconds=60)
    ada.match(variant="classic", turn_seconds=50)
    assert ada.match(variant="classic")["id"] == oldest["id"]
    new = ada.match(variant="ultimate")
    assert (new["variant"], new["remote"]["turn_seconds"]) == ("ultimate", 30)
