"""Parked waits and stalled uploads, on a real server."""

import signal
from contextlib import ExitStack

import pytest

from tests.client import eventually, ok, refused
from tests.servers import Installation, answer_on, raw


@pytest.fixture(scope="module")
def worker(tmp_path_factory):
    """One worker, so that each test knows which process holds its waits."""
    with Installation(tmp_path_factory.mktemp("worker")) as installation:
        yield installation.serve("serve", "--workers", "1")


def open_wait(server, player, game):
    line = f"GET /api/v1/games/{game['id']}/wait?after={game['version']}&timeout=55"
    connection = server.connect(raw(player, line))
    ok(player.wait(game, timeout=0))  # queued behind it, so it has been seen by now
    return connection


def test_a_waiter_is_woken_by_a_join_and_then_by_a_move(worker):
    ada, bob = worker.guest(), worker.guest()
    game = ada.create(mode="remote", mark="O")
    with open_wait(worker, ada, game) as waiting:
        ok(bob.join(game))
        game = ok(answer_on(waiting))
    assert game["status"] == "in_progress"
    with open_wait(worker, ada, game) as waiting:
        bob.play(game, 4)
        assert ok(answer_on(waiting))["board"] == "----X----"


def test_a_wait_that_is_ahead_of_its_game_is_answered_without_a_change(worker):
    player = worker.guest()
    game = player.create(mode="local")
    with open_wait(worker, player, game | {"version": 1}) as waiting:
        assert ok(answer_on(waiting)) == game


def test_a_wait_ends_when_its_game_is_deleted(worker):
    player = worker.guest()
    game = player.create(mode="remote")
    with open_wait(worker, player, game) as waiting:
        ok(player.delete(f"/games/{game['id']}"), 204)
        refused(answer_on(waiting), 404, "not_found")


def test_a_wait_wakes_at_the_deadline(worker):
    ada, bob = worker.guest(), worker.guest()
    game = ada.host(bob, 0, 4)
    worker.installation.set_deadline(game, seconds=0.5)
    with open_wait(worker, bob, game) as waiting:
        assert ok(answer_on(waiting))["ending"] == "timeout"
    assert (ada.tally(), bob.tally()) == ((0, 1, 0), (1, 0, 0))


def test_waits_are_limited_hold_no_thread_and_are_forgotten_on_hanging_up(worker):
    player = worker.guest()
    game = player.create()
    ok(player.wait(game, timeout=0))
    threads = worker.workers[0].num_threads()
    with ExitStack() as waits:
        for _ in range(20):
            waits.enter_context(open_wait(worker, player, game))
        response = player.wait(game, timeout=1)
        assert "20 waits" in refused(response, 429, "rate_limited")["detail"]
        assert "Retry-After" in response.headers
        inbox = {"after": ok(player.get("/inbox"))["version"]}
        refused(player.get("/inbox", params=inbox), 429, "rate_limited")
        changes = {"after": ok(player.get("/changes"))["cursor"]}
        refused(player.get("/changes", params=changes), 429, "rate_limited")
        assert worker.workers[0].num_threads() <= threads + 2
    eventually(lambda: worker.log.count("status=499") == 20)
    assert ok(player.wait(game, timeout=1)) == game


def test_stalled_uploads_hold_up_nobody_and_cut_off_ones_change_nothing(worker):
    player = worker.guest()
    with ExitStack() as uploads:
        for header, body in [
            ("Content-Length: 9", b"{}"),
            ("Transfer-Encoding: chunked", b"2\r\n{}\r\n"),
        ] * 10:
            uploads.enter_context(
                worker.connect(raw(player, "POST /api/v1/games", header, body=body))
            )
        games = [player.create()]
    ok(player.wait(games[0], timeout=1))
    assert player.results("/games") == games


def test_a_request_whose_connection_dropped_acts_once_when_resent(worker):
    player = worker.guest()
    key = {"Idempotency-Key": "k"}
    with worker.connect(raw(player, "POST /api/v1/games", "Idempotency-Key: k")):
        (game,) = eventually(lambda: player.results("/games"))
    assert ok(player.post("/games", headers=key), 201) == game

    body = b'{"square": 0, "version": 0}'
    line, length = f"POST /api/v1/games/{game['id']}/moves", f"Content-Length: {len(body)}"
    worker.connect(raw(player, line, length, body=body)).close()
    assert ok(player.change(game, "moves", square=0, version=0))["board"] == "X---O----"
    assert player.read(game)["version"] == 1


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_stopping_answers_waits_and_finishes_requests_in_flight(installation, stop):
    server = installation.serve("serve", "--workers", "1")
    player = server.guest()
    game = player.create()
    upload = raw(player, "POST /api/v1/games", "Content-Length: 2", body=b"{")
    with server.connect(upload) as uploading, open_wait(server, player, game) as waiting:
        server.process.send_signal(stop)
        assert ok(answer_on(waiting)) == game
        uploading.sendall(b"}")
        ok(answer_on(uploading), 201)
    assert server.process.wait(5) == 0
    assert "ERROR" not in server.log
