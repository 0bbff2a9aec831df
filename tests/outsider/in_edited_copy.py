"""test_recipes.py runs these in a copy of the project that has more fields and libraries."""

import pytest
import sentry_sdk

from games.models import Game, Round
from games.storage import store
from tests.client import X_WINS, ok


def test_a_field_on_play_is_copied_to_the_round(ada):
    game = ada.create()
    Game.objects.update(theme="dark")
    ok(ada.change(game, "resign"))
    ada.win()
    assert list(Round.objects.order_by("id").values_list("theme", flat=True)) == ["dark", "plain"]


def test_a_list_changed_in_place_and_auto_now_are_saved(ada):
    created = ada.create()
    game = store.find_and_update_clock(id=Game.objects.get().id)
    for count in (1, 2):
        touched_at = game.touched_at
        game.chat.append({"says": count})
        game.save()
        stored = Game.objects.get()
        assert (len(stored.chat), stored.touched_at > touched_at) == (count, True)
    ada.play(created, 0)
    assert Game.objects.get().touched_at > stored.touched_at


def test_sentry_is_told_who_was_playing(ada):
    events = []
    sentry_sdk.get_client().options["before_send"] = lambda event, hint: events.append(event)
    ada.win()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(store, "commit_timeouts", lambda player: 1 / 0)
        assert ada.get("/scores").status_code == 500
    assert events[0]["user"]["id"] == ada.me["id"]


def test_simple_history_has_a_row_for_every_version(ada, bob):
    ada.meet(bob, *X_WINS)
    history = Game.history.order_by("history_id")
    assert list(history.values_list("version", flat=True)) == list(range(7))
    assert history.last().x_rating_change == 16


def test_a_field_of_the_games_serializer_has_each_requests_context(ada, bob):
    game = ada.host(bob)
    assert [who.read(game)["viewer"] for who in (ada, bob)] == ["Ada", "Bob"]
