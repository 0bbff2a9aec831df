"""Requests that share one commit. The thread is held until all are queued, so they surely do."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Barrier, Event

import pytest
from django.db import OperationalError, connection, connections, transaction

from games import results, store
from games.models import Game, Player
from noughts_api.http.visits import Visit
from noughts_api.server import batches, calls
from noughts_api.server.batches import MAX_BATCH, Batcher
from noughts_api.server.calls import Call
from noughts_api.wsgi import application
from tests.client import eventually

pytestmark = pytest.mark.django_db(transaction=True)
needs_row_locks = pytest.mark.skipif(connection.vendor == "sqlite", reason="it has no row locks")


def post(player, path, fields, django=application):
    body = json.dumps(fields).encode()
    environ = {
        "REQUEST_METHOD": "POST",
        "PATH_INFO": f"/api/v1{path}",
        "CONTENT_LENGTH": str(len(body)),
        "HTTP_HOST": "testserver",
        "HTTP_AUTHORIZATION": player.headers["Authorization"],
    }
    return Call(django, environ, body, Visit(has_front=True))


@contextmanager
def held_batcher(threads=1):
    """A batcher, and what starts it. Afterwards each of its threads closes its connection."""
    batcher, queued, together = Batcher(store.deferring, threads), Event(), Barrier(threads)
    for _ in range(threads):
        batcher.threads.submit(queued.wait)
    yield batcher, queued.set
    list(
        batcher.threads.map(lambda _: (together.wait(30), connections.close_all()), range(threads))
    )


def in_one_batch(player, *requests, django=application):
    with held_batcher() as (batcher, start):
        answers = [
            batcher.submit(
                post(player, f"/games/{game['id']}/{action}", fields, django), batched=True
            )
            for game, action, fields in requests
        ]
        start()
        return [json.loads(answer.result(30).body) for answer in answers]


def test_a_request_that_loses_to_another_in_its_batch_is_answered_anew(ada):
    game = ada.create(mode="local")
    moves = [{"square": 0, "version": 0}] * 2 + [{"square": 1, "version": 0}]
    first, repeat, stale = in_one_batch(ada, *((game, "moves", move) for move in moves))
    assert first == repeat == stale["game"] == ada.read(game)
    assert stale["code"] == "stale_version"


def test_a_request_that_loses_goes_ahead_of_a_backlog(ada):
    game = ada.create(mode="local")
    refusals = [(game, "undo", {"version": 9})] * 3 * MAX_BATCH
    moves = [(game, "moves", {"square": square}) for square in (0, 1)]
    answers = in_one_batch(ada, *moves, *refusals)
    assert answers[MAX_BATCH]["game"]["version"] == 2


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


@needs_row_locks
def test_a_batch_gives_way_to_a_locked_row_and_then_each_move_lands_once(ada):
    free, locked = games = [ada.create(mode="local") for _ in range(2)]
    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            Game.objects.select_for_update().get(id=locked["id"])
            moves = [(game, "moves", {"square": 0}) for game in games]
            answers = pool.submit(in_one_batch, ada, *moves)
            eventually(lambda: Game.objects.get(id=free["id"]).version)
        assert [answer.get("version") for answer in answers.result()] == [1, 1]
    assert [ada.read(game) for game in games] == answers.result()


@needs_row_locks
def test_a_batch_gives_way_before_postgresql_would_call_it_a_deadlock():
    with batches._one_transaction(), connection.cursor() as cursor:
        cursor.execute("SELECT name, setting::int FROM pg_settings WHERE name LIKE '%lock_timeout'")
        milliseconds = dict(cursor.fetchall())
    assert 0 < milliseconds["lock_timeout"] < milliseconds["deadlock_timeout"] / 10


@needs_row_locks
def test_a_blocked_write_holds_up_nobody_elses_move(ada, bob):
    move = post(bob, f"/games/{bob.create()['id']}/moves", {"square": 0})
    with held_batcher(threads=2) as (batcher, start):
        with transaction.atomic():
            Player.objects.select_for_update().get(id=ada.me["id"])
            moved = batcher.submit(move, batched=True)
            created = batcher.submit(post(ada, "/games", {}), batched=False)
            start()
            assert moved.result(30).status == 200
        assert created.result(30).status == 201
