"""Requests that look cheap are cheap, however long the games or the request."""

import pytest

from games.api.game_state import GameSerializer
from games.engine.variants.in_a_row import Rows
from games.models import Player, Round, play
from games.players import erasure
from tests.client import X_WINS, faults, ok, refused
from tests.front import in_process_front


def test_a_list_replays_no_game(ada, bob, monkeypatch):
    ada.host(bob, *range(0, 40, 3), variant="gomoku")
    ada.play(ada.create(variant="gomoku", difficulty="easy", seed=1), 0, 60, 120, 180)
    expected = ada.results("/games")
    for cached in (play.position_of, play._reasons):
        cached.cache_clear()
    moves, place = [], Rows._cells_after
    monkeypatch.setattr(Rows, "_cells_after", lambda *given: moves.append(1) or place(*given))
    assert ada.results("/games") == expected
    assert len(moves) == 2


@pytest.mark.django_db(transaction=True)
def test_a_wait_builds_only_the_answer_that_it_sends(ada, bob, monkeypatch):
    ada.host(bob)
    query = {"after": ok(ada.get("/inbox"))["version"], "timeout": 1}
    built, build = [], GameSerializer.to_representation
    monkeypatch.setattr(
        GameSerializer, "to_representation", lambda *given: built.append(1) or build(*given)
    )
    with in_process_front() as front:
        answer = ok(front.ask("GET", "/api/v1/inbox", params=query, headers=ada.headers))
    assert (answer["version"], len(answer["games"]), built) == (query["after"], 1, [1])


@pytest.mark.parametrize("place", ["params", "json"])
def test_an_error_lists_twenty_fields_and_says_that_there_were_more(anyone, place):
    response = anyone.post("/players", **{place: {f"f{number}": 0 for number in range(1000)}})
    assert list(faults(response)) == [f"f{number}" for number in range(20)]
    assert "More fields are at fault" in response.json()["detail"]
    exactly = anyone.post("/players", **{place: {f"f{number}": 0 for number in range(20)}})
    assert (len(faults(exactly)), "More" in exactly.text) == (20, False)


def test_an_error_does_not_repeat_a_long_name(anyone):
    response = anyone.post("/players", json={"é" * 5000: 0})
    assert list(faults(response)) == ["é" * 100 + "..."]


def test_erasure_removes_a_long_history_in_steps(ada, monkeypatch):
    game = ada.create(mode="local")
    for _ in range(5):
        ok(ada.change(ada.play(game, *X_WINS), "restart"))
    left, step = [], erasure._erase_some
    monkeypatch.setattr(erasure, "ROWS_BATCH", 2)
    monkeypatch.setattr(
        erasure, "_erase_some", lambda player: left.append(Round.objects.count()) or step(player)
    )
    ok(ada.delete("/players/me"), 204)
    assert (left, Round.objects.count(), Player.objects.count()) == ([5, 3, 1], 0, 0)
    refused(ada.get("/scores"), 401, "unauthenticated")
