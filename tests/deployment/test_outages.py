"""Clocks under real faults, on both databases. They take real time, so these are slow."""

import json
import signal
import time
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from functools import partial

import httpx
import pytest

from tests.client import at_once, eventually, ok
from tests.servers import NOUGHTS, answer_on, raw
from tests.steps import EXTENDED, keyed, seconds_left

DOWN_SECONDS = 6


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
    return ada, ada.host(bob, 0, 4, turn_seconds=5), slow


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
    assert slow_had - 5 < seconds_left(extended) < 602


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


def move_until_answered(player, game, square):
    """As an app does. Returns the first answer that is not a 503."""
    while (answer := keyed(player, f"/games/{game['id']}/moves", square=square)).status_code == 503:
        time.sleep(0.5)
    return answer


@contextmanager
def locked(installation, statement):
    with installation.database() as database:
        database.execute(f"BEGIN; {statement}")
        yield


@pytest.mark.parametrize("table", ["games_feed", "games_token"])
def test_a_locked_table_that_every_move_needs_is_an_outage(on_postgresql, table):
    ada, quick, slow = start_two_clocks(serve(on_postgresql))
    slow_had = seconds_left(slow)
    with locked(on_postgresql, f"LOCK {table}"):
        time.sleep(DOWN_SECONDS + 1)
    assert_made_good(ada, quick, slow, slow_had)


def test_a_locked_row_stops_the_clock_of_only_the_games_that_it_holds_up(on_postgresql):
    servers = [serve(on_postgresql) for _ in range(2)]
    # Each case has a player to move, their game, and the row that another program locks.
    cases = {}
    for number, name in enumerate(["game", "feed", "score", "unvisited", "nothing"]):
        ada, bob = (servers[number % 2].guest() for _ in range(2))
        ok(bob.change(ada.host(bob), "resign"))  # Both now have a row of scores.
        game = ada.host(bob, 0, 3, 1, 4, turn_seconds=600)
        row = {
            "feed": f"games_feed WHERE player_id = '{bob.me['id']}'",
            "score": f"games_score WHERE player_id = '{bob.me['id']}'",
            "nothing": "games_game WHERE false",
        }.get(name, f"games_game WHERE id = '{game['id']}'")
        cases[name] = ada, game, row
    for name, (_, game, _) in cases.items():
        on_postgresql.set_deadline(game, seconds=2 if name in ("unvisited", "nothing") else 7)

    def hold_the_locks(database):
        time.sleep(13)
        database.execute("ROLLBACK")

    with on_postgresql.database() as database:
        database.execute("BEGIN")
        for _, _, row in cases.values():
            database.execute(f"SELECT FROM {row} FOR UPDATE")
        tries = [
            partial(move_until_answered, *cases[name][:2], 2) for name in ("game", "feed", "score")
        ]
        _, *answers = at_once(partial(hold_the_locks, database), *tries)
    assert [ok(answer)["ending"] for answer in answers] == ["line"] * 3

    ada, game, _ = cases["unvisited"]
    extended = ok(ada.wait(game))
    assert (extended["remote"]["last_change"], seconds_left(extended) > 7) == (EXTENDED, True)
    ada, game, _ = cases["nothing"]
    assert ada.read(game)["ending"] == "timeout"


@pytest.mark.parametrize("lock", ["SELECT FROM games_game FOR UPDATE", "LOCK games_round"])
def test_many_games_that_are_held_up_all_have_ten_seconds_afterwards(on_postgresql, lock):
    server = serve(on_postgresql)
    ada, bob = server.guest(), server.guest()
    games = [ada.host(bob, 0, 4, turn_seconds=600) for _ in range(40)]
    with on_postgresql.database() as database:
        database.execute("UPDATE games_game SET deadline = now() + interval '1 second'")
    with locked(on_postgresql, lock):
        time.sleep(10)
        released_at = datetime.now(UTC)
    for game in games:
        extended = ok(ada.wait(game))
        assert (extended["version"], extended["remote"]["last_change"]) == (4, EXTENDED)
        deadline = datetime.fromisoformat(extended["remote"]["deadline"])
        assert deadline - released_at >= timedelta(seconds=10)


def test_a_lock_that_ends_just_after_the_deadline_counts_from_the_refused_move(on_postgresql):
    server = serve(on_postgresql)
    game = (ada := server.guest()).host(server.guest(), 0, 4, turn_seconds=600)
    on_postgresql.set_deadline(game, seconds=4)
    with locked(on_postgresql, "SELECT FROM games_game FOR UPDATE"):
        assert ada.change(game, "moves", square=8).status_code == 503
    assert ok(ada.wait(game))["remote"]["last_change"] == EXTENDED


def test_a_move_that_waits_for_a_lock_costs_the_next_player_no_time(on_postgresql):
    server = serve(on_postgresql, NOUGHTS_LOCK_SECONDS="60")
    ada, bob = server.guest(), server.guest()
    game = ada.host(bob, 0, turn_seconds=5)
    line = f"POST /api/v1/games/{game['id']}/moves"
    with locked(on_postgresql, f"SELECT FROM games_game WHERE id = '{game['id']}' FOR UPDATE"):
        moving = server.connect(raw(bob, line, "Content-Length: 12", body=b'{"square":4}'))
        time.sleep(DOWN_SECONDS + 1)
    with moving:
        moved = ok(answer_on(moving))
    assert ok(ada.wait(moved))["remote"]["last_change"] == EXTENDED


def test_a_heartbeat_from_a_fast_clock_is_put_right_and_extends_nothing(either):
    ada, quick, slow = start_two_clocks(serve(either))
    now = datetime.now(UTC)
    future = now + timedelta(hours=1)
    outages = json.dumps([[now.isoformat(), future.isoformat()]])
    with either.database() as database:
        database.execute(
            f"UPDATE games_heartbeat SET beat_at = '{future:%F %T}', outage_times = '{outages}'"
        )
    assert ok(ada.wait(quick))["ending"] == "timeout"
    assert ada.read(slow) == slow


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
