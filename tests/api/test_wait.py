"""The view alone, as under `runserver`. tests/server/test_waiting.py covers parked waits."""

from uuid import UUID, uuid4

import pytest

from games.storage import polling
from noughts_api.http import waiting
from tests.client import faults, ok


def test_a_change_that_landed_before_the_wait_is_not_missed(ada):
    game = ada.create()
    moved = ada.play(game, 0)
    assert ok(ada.wait(game, timeout=55)) == moved


def test_a_wait_that_times_out_gives_the_unchanged_game(ada):
    game = ada.create(mode="local")
    assert ok(ada.wait(game, timeout=0)) == ok(ada.wait(game, timeout=1)) == game


def test_a_wait_sees_a_move_made_while_it_waits(ada, bob, monkeypatch):
    game = ada.host(bob)
    # The move is made during the wait's first sleep, so it cannot land before the wait.
    monkeypatch.setattr(waiting.time, "sleep", lambda seconds: ada.play(game, 4))
    assert ok(bob.wait(game))["board"] == "----X----"


@pytest.mark.parametrize(
    ("query", "field"), [("", "after"), ("after=-1", "after"), ("after=0&timeout=56", "timeout")]
)
def test_a_bad_query_is_named(ada, query, field):
    assert list(faults(ada.get(f"/games/{ada.create()['id']}/wait?{query}"))) == [field]


def test_the_poll_finds_the_games_that_have_changed_or_gone(ada):
    fresh, moved, gone = UUID(ada.create()["id"]), UUID(ada.play(ada.create(), 0)["id"]), uuid4()
    assert polling.versions_for_owner([fresh, moved, gone]) == {fresh: 0, moved: 1, gone: None}


def test_a_wait_that_is_ahead_of_the_game_pauses_and_then_gives_it_as_it_is(ada, monkeypatch):
    game, slept = ada.create(), []
    clock = waiting.time.monotonic
    monkeypatch.setattr(waiting.time, "sleep", slept.append)
    monkeypatch.setattr(waiting.time, "monotonic", lambda: clock() + sum(slept))
    assert ok(ada.wait(game | {"version": 7}, timeout=55)) == game
    assert 0 < sum(slept) <= 1.2
