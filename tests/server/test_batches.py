"""Requests that share one commit. The thread is held until all are queued, so they surely do."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import OperationalError, connection, connections, transaction

from games import results, store
from games.models import Game
from noughts_api.http.visits import Visit
from noughts_api.server import calls
from noughts_api.server.batches import MAX_BATCH, Batcher
from noughts_api.server.calls import Call
from noughts_api.wsgi import application
from tests.client import eventually

pytestmark = pytest.mark.django_db(transaction=True)


def in_one_batch(player, *requests, django=application):
    batcher, all_queued, answers = Batcher(store.deferring, threads=1), Event(), []
    batcher.threads.submit(all_queued.wait)
    for game, action, fields in requests:
        body = json.dumps(fields).encode()
        environ = {
            "REQUEST_METHOD": "POST",
            "PATH_INFO": f"/api/v1/games/{game['id']}/{action}",
            "CONTENT_LENGTH": str(len(body)),
            "HTTP_HOST": "testserver",
            "HTTP_AUTHORIZATION": player.headers["Authorization"],
        }
        answers.append(batcher.submit(Call(django, environ, body, Visit(has_front=True))))
    all_queued.set()
    documents = [json.loads(answer.result(30).body) for answer in answers]
    batcher.threads.submit(connections.close_all).result()
    return documents


def test_a_request_that_loses_to_another_in_its_batch_is_answered_anew(ada):
    game = ada.create(mode="local")
    moves = [{"square": 0, "version": 0}] * 2 + [{"square": 1, "version": 0}]
    first, repeat, stale = in_one_batch(ada, *((game, "moves", move) for move in moves))
    assert first == repeat == stale["game"] == ada.read(game)
    assert stale["code"] == "stale_version"


def test_moves_without_a_version_all_land(ada):
    game = ada.create(mode="local")
    answers = in_one_batch(ada, *((game, "moves", {"square": square}) for square in (0, 1, 2)))
    assert sorted(answer["version"] for answer in answers) == [1, 2, 3]
    assert len(ada.read(game)["moves"]) == 3


def test_requests_that_defer_nothing_do_not_keep_a_move_from_its_commit(ada):
    game = ada.create()
    refusals = [(game, "undo", {"version": 9})] * MAX_BATCH
    *_, last = in_one_batch(ada, (game, "moves", {"square": 0}), *refusals)
    assert last["game"]["version"] == 1


def test_if_the_commit_fails_nobody_in_it_is_told_that_they_moved(ada, monkeypatch):
    def fail(game):
        raise OperationalError("disk I/O error")

    monkeypatch.setattr(results, "count", fail)
    games = [ada.create(), ada.create()]
    answers = in_one_batch(ada, (games[0], "moves", {"square": 0}), (games[1], "resign", {}))
    assert [answer["code"] for answer in answers] == ["unavailable", "unavailable"]
    assert [ada.read(game) for game in games] == games


def test_a_move_that_the_front_may_give_up_on_is_not_committed(ada, monkeypatch):
    def take_too_long(environ, start_response):
        monkeypatch.setattr(calls, "MAX_QUEUED_SECONDS", 0)
        return application(environ, start_response)

    game = ada.create()
    (answer,) = in_one_batch(ada, (game, "moves", {"square": 0}), django=take_too_long)
    assert answer["code"] == "unavailable"
    assert ada.read(game) == game


@pytest.mark.skipif(connection.vendor == "sqlite", reason="it has no row locks")
def test_a_batch_gives_way_to_a_locked_row_and_then_each_move_lands_once(ada):
    free, locked = games = [ada.create(mode="local") for _ in range(2)]
    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            Game.objects.select_for_update().get(id=locked["id"])
            moves = [(game, "moves", {"square": 0}) for game in games]
            answers = pool.submit(in_one_batch, ada, *moves)
            eventually(lambda: Game.objects.get(id=free["id"]).version)
            # Were the batch still holding this row and waiting for the other, this would deadlock.
            Game.objects.select_for_update().get(id=free["id"])
        assert [answer.get("version") for answer in answers.result()] == [1, 1]
    assert [ada.read(game) for game in games] == answers.result()
