"""Where a rule is written for both Python and SQL, the two agree on every kind of game."""

import pytest

from games.models import Game, Player
from games.models.play import IS_DRAWN
from tests.client import DRAW, X_WINS, ok
from tests.steps import block, challenge


@pytest.fixture(params=[0, 2, 25 * 60], ids=["new", "searches have expired", "all have expired"])
def games(request, ada, bob, guest, travel):
    cy = guest()
    ada.create()
    ada.create(mode="remote")
    ada.host(bob, *DRAW)
    ada.host(cy, *X_WINS)
    ok(ada.change(ada.host(bob), "abort"))
    ada.meet(bob, turn_seconds=604_800)
    ok(bob.join(challenge(ada, bob)))
    challenge(ada, bob)
    challenge(cy, ada)
    block(ada, cy)
    ada.match()
    bob.match(turn_seconds=604_800 - 1, wait_seconds=604_800 - 1)  # It outlasts any invite.
    travel(minutes=request.param)
    return list(Game.objects.all())


def test_each_property_and_its_query_agree(games):
    assert set(Game.objects.remote()) == {game for game in games if game.is_remote}
    assert set(Game.objects.searches()) == {game for game in games if game.is_search}
    assert set(Game.objects.challenges()) == {game for game in games if game.is_challenge}
    assert set(Game.objects.rated()) == {game for game in games if game.rated}
    assert set(Game.objects.filter(Game.where_expired())) == {
        game for game in games if game.has_expired
    }
    assert set(Game.objects.unexpired()) == {game for game in games if not game.has_expired}
    for player in Player.objects.all():
        seated = Game.objects.played_by(player.id)
        challenged = Game.objects.filter(Game.where_challenge_is_visible_to(player.id))
        assert {*seated, *challenged} == {one for one in games if player.id in one.viewer_ids()}
    drawn = [game for game in games if game.finished and game.outcome_for("X") == "draw"]
    assert list(Game.objects.filter(IS_DRAWN)) == drawn != []
