"""Clocks under real faults, on both databases. An outage is over 10 seconds, so these are slow."""

import signal
import time
from contextlib import contextmanager, suppress

import httpx
import pytest

from tests.client import eventually, ok
from tests.servers import NOUGHTS, answer_on, raw
from tests.steps import EXTENDED, seconds_left

DOWN_SECONDS = 11


def serve(installation, **options):
    return installation.serve("serve", "--workers", "1", **options)


@contextmanager
def clean_stop(server, request):
    server.process.terminate()
    server.process.wait(10)
    yield
    serve(server.installation, port=server.port)


@contextmanager
def kill_9(server, request):
    server.kill()
    yield
    serve(server.installation, port=server.port)


@contextmanager
def frozen(server, request):
    processes = [server.process, *server.workers]
    for process in processes:
        process.send_signal(signal.SIGSTOP)
    yield
    for process in processes:
        process.send_signal(signal.SIGCONT)


@contextmanager
def database_away(server, request):
    """SQLite cannot be stopped, so there another program holds its lock."""
    if server.installation.postgresql:
        with request.getfixturevalue("cluster").stopped():
            yield
    else:
        with server.installation.writes_blocked():
            yield


@contextmanager
def restored_backup(server, request):
    installation = server.installation
    backup = installation.folder / "backup"
    installation.back_up(backup)
    yield  # The server is up meanwhile, and so the quick game is lost in the database that goes.
    server.kill()
    installation.restore(backup)
    serve(installation, port=server.port)


def start_two_clocks(server):
    """The first would run out in the outage. Returns the player to move in both, and the games."""
    ada, bob = server.guest(), server.guest()
    slow = ada.host(bob, 0, 4, turn_seconds=600)
    return ada, ada.host(bob, 0, 4, turn_seconds=10), slow


def assert_made_good(ada, quick, slow, slow_had):
    def read_quick():
        with suppress(httpx.TransportError):
            response = ada.get(f"/games/{quick['id']}")
            return response.is_success and response.json()

    game = eventually(read_quick)
    assert (game["status"], game["remote"]["last_change"]) == ("in_progress", EXTENDED)
    assert ok(ada.change(quick, "moves", square=8, version=quick["version"]))["turn"] == "O"
    extended = ok(ada.wait(slow))
    assert (extended["version"], extended["remote"]["last_change"]) == (4, EXTENDED)
    # On a busy machine the steps around the fault take seconds. The outage itself is longer.
    assert slow_had - 8 < seconds_left(extended) < 602


@pytest.mark.parametrize("fault", [clean_stop, kill_9, frozen, database_away, restored_backup])
def test_an_outage_costs_nobody_their_game(either, request, fault):
    server = serve(either)
    ada, quick, slow = start_two_clocks(server)
    slow_had = seconds_left(slow)
    with fault(server, request):
        time.sleep(DOWN_SECONDS + 1)
    assert_made_good(ada, quick, slow, slow_had)


def test_a_request_that_was_locked_out_commits_no_timeout(either):
    server = serve(either, NOUGHTS_LOCK_SECONDS="60")
    ada, bob = server.guest(), server.guest()
    game = ada.host(bob, 0, 4, turn_seconds=5)
    line = f"GET /api/v1/games/{game['id']}/wait?after=3&timeout=55"
    with server.connect(raw(bob, line)) as waiting:
        with either.writes_blocked():
            time.sleep(DOWN_SECONDS + 1)
        assert ok(answer_on(waiting))["remote"]["last_change"] == EXTENDED


def test_one_of_two_instances_going_away_is_no_outage(either):
    leaves, stays = serve(either), serve(either)
    ada, quick, slow = start_two_clocks(leaves)
    leaves.kill()
    ada = stays.client(headers=ada.headers)
    time.sleep(DOWN_SECONDS + 1)
    assert (ada.read(quick)["ending"], ada.read(slow)) == ("timeout", slow)


def gunicorn(installation, **options):
    installation.program = NOUGHTS.with_name("gunicorn")
    server = installation.serve("noughts_api.wsgi", "--bind=127.0.0.1:{port}", **options)
    installation.program = None
    return server


def test_under_a_wsgi_server_with_no_worker_a_player_who_stays_away_loses(either):
    ada, quick, slow = start_two_clocks(gunicorn(either))
    time.sleep(DOWN_SECONDS + 1)
    assert (ada.read(quick)["ending"], ada.read(slow)) == ("timeout", slow)


def test_a_worker_alone_is_an_outage(either):
    server = gunicorn(either)
    worker = either.launch("worker")
    eventually(lambda: "Committing timeouts" in worker.log)
    ada, quick, slow = start_two_clocks(server)
    slow_had = seconds_left(slow)
    server.kill()
    time.sleep(DOWN_SECONDS + 1)
    gunicorn(either, port=server.port)
    assert_made_good(ada, quick, slow, slow_had)
