"""Challenges and offers of a rematch to one opponent count together against one limit."""

import pytest

from games.models import ChallengeCharge
from noughts_api.config import Rate
from tests.client import X_WINS, ok, refused
from tests.steps import ask, challenge, delete


@pytest.fixture
def game(ada, bob, settings):
    settings.CHALLENGE_LIMIT = Rate(3, 3600)
    return ada.host(bob, *X_WINS)


def offer_in_vain(player, other, game, times=1):
    for _ in range(times):
        ok(player.change(game, "restart"))
        ok(player.change(game, "restart"))  # An offer that stands is not counted again.
        ok(other.change(game, "cancel-rematch"))


def test_they_count_together_and_then_both_are_refused(ada, bob, game, travel):
    ok(delete(bob, challenge(ada, bob)), 204)
    travel(minutes=10)
    offer_in_vain(ada, bob, game, times=2)
    before = ada.read(game)
    for answer in (ask(ada, bob), ada.change(game, "restart")):
        assert "3 challenges or offers" in refused(answer, 429, "rate_limited")["detail"]
        assert 2900 < int(answer.headers["Retry-After"]) <= 3000
    assert ada.read(game) == before

    travel(minutes=50)
    offer_in_vain(ada, bob, game)
    refused(ask(ada, bob), 429, "rate_limited")


@pytest.mark.parametrize("way", ["rematch", "challenge", "invite", "pairing"])
def test_accepting_is_never_refused_and_a_round_clears_both_counts(ada, bob, guest, game, way):
    cy = guest()
    offer_in_vain(ada, cy, ada.host(cy, *X_WINS))
    offer_in_vain(ada, bob, game, times=3)
    offer_in_vain(bob, ada, game, times=2)
    if way == "rematch":
        ok(bob.change(game, "restart"))
        assert ok(ada.change(game, "restart"))["round"] == 2
    elif way == "challenge":
        ok(ada.join(challenge(bob, ada)))
    elif way == "invite":
        bob.host(ada)
    else:
        ada.meet(bob)
    assert [str(one.opponent_id) for one in ChallengeCharge.objects.all()] == [cy.me["id"]]
    challenge(ada, bob)


def test_a_move_in_another_game_does_not_clear_the_count(ada, bob, game):
    running = ada.host(bob)
    offer_in_vain(ada, bob, game, times=3)
    ok(ada.change(ada.play(running, 0), "resign"))
    refused(ada.change(running, "restart"), 429, "rate_limited")


def test_friends_can_play_all_evening(ada, bob, game):
    for _ in range(5):
        ok(ada.change(game, "restart"))
        ok(bob.change(game, "restart"))
        ok(ada.change(game, "resign"))
    assert ada.read(game)["round"] == 6


def test_nothing_is_stored_without_a_limit_or_after_an_erasure(ada, bob, game, settings):
    offer_in_vain(ada, bob, game)
    offer_in_vain(bob, ada, game)
    settings.CHALLENGE_LIMIT = None
    offer_in_vain(ada, bob, game, times=4)
    assert ChallengeCharge.objects.count() == 2
    ok(bob.delete("/players/me"), 204)
    assert not ChallengeCharge.objects.exists()
