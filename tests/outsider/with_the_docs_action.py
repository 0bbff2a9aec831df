"""test_recipes.py runs these in a copy of the project that has the docs' draw by agreement."""

from datetime import timedelta

import pytest

from games.models import Event, Game, Round
from tests.admin.pages import listed, url
from tests.client import ok, refused
from tests.follower import Follower
from tests.receiver import payloads


@pytest.fixture(autouse=True)
def webhooks(settings):
    settings.WEBHOOK_URL = "http://127.0.0.1/"  # Events are stored, and nothing here sends them.


def events(kind):
    return [body["data"] for body in payloads(Event.objects.filter(type=kind)).values()]


def test_the_offer_is_told_once_to_the_other_player(ada, bob, admin_client):
    game = ada.host(bob, 4, 0)
    bobs_app = Follower(bob)
    answers = [ok(ada.change(game, "offer-draw", version=game["version"])) for _ in range(2)]
    assert answers[0] == answers[1]

    (news,), _ = bobs_app.news()
    assert news["remote"]["last_change"] == {"type": "draw_offered", "by": "opponent"}
    assert [one["player_id"] for one in events("draw.offered")] == [bob.me["id"]]
    assert [one["superseded"] for one in events("turn.started")].count(False) == 1
    ada.host(bob)
    assert listed(admin_client, Game, last_change="draw_offered") == [
        Game.objects.get(id=game["id"])
    ]
    refused(ada.change(ada.create(), "offer-draw"), 409, "wrong_mode")


def test_an_offer_outlasts_a_longer_clock_but_not_a_move(ada, bob):
    game = ok(ada.change(ada.host(bob, 4, 0), "offer-draw"))
    stored = Game.objects.get()
    stored.squares += "8"
    stored.save(update_fields=["squares"])
    assert [one["superseded"] for one in events("draw.offered")] == [True]
    assert ok(bob.change(game, "offer-draw"))["status"] == "in_progress"

    stored = Game.objects.get()
    stored.deadline += timedelta(minutes=1)
    stored.save()
    assert ok(ada.change(game, "offer-draw"))["ending"] == "agreement"


def test_offers_that_cross_are_a_rated_draw_everywhere(ada, bob, admin_client):
    game, x, o = ada.meet(bob, 4, 0)
    version = x.read(game)["version"]
    for player in (x, o, o):
        drawn = ok(player.change(game, "offer-draw", version=version))
    assert (drawn["status"], drawn["version"]) == ("drawn", version + 2)
    assert (drawn["remote"]["rating_change"], x.tally(), o.tally()) == (0, (0, 0, 1), (0, 0, 1))
    assert [(one["outcome"], one["ending"]) for one in events("round.ended")] == [
        ("draw", "agreement")
    ] * 2
    assert ok(x.get(f"/games/{game['id']}/rounds/1"))["ending"] == "agreement"

    assert len(listed(admin_client, Round, result="drawn", ending__exact="agreement")) == 1
    assert len(listed(admin_client, Game, result="drawn", last_change="draw_agreed")) == 1
    assert "Drawn by agreement" in admin_client.get(url(Round)).text
