"""The rules for clocks after an outage. tests/deployment/test_outages.py has the real faults."""

from datetime import datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.jobs import heartbeat, timeouts
from games.models import AbortCharge, Event, Game, Heartbeat, Hold, Round, true_deadline
from games.storage import clocks
from tests.client import ok, refused
from tests.receiver import payloads
from tests.spies import queries
from tests.steps import EXTENDED, seconds_left


@pytest.fixture
def stay_up(db, travel):
    """Lets time pass while a server is running. With `travel` alone, none is."""

    def beat_for(seconds):
        for _ in range(seconds * 2 // 5):
            travel(seconds=2.5)
            heartbeat.beat()

    heartbeat.beat()
    return beat_for


def save_from_a_command():
    game = Game.objects.get()
    game.version += 1
    game.save()


def run_the_jobs():
    heartbeat.beat()
    while timeouts.commit_due():
        pass


@pytest.mark.parametrize("on_return", [run_the_jobs, heartbeat.beat, lambda: None])
@pytest.mark.parametrize(
    ("used", "down", "left"), [(20, 4, 40), (55, 7, 10), (20, 11, 40), (20, 3600, 40), (55, 60, 10)]
)
def test_a_clock_gets_back_what_it_had(ada, bob, stay_up, travel, on_return, used, down, left):
    before = ada.host(bob, 0, 4, turn_seconds=60)
    stay_up(used)
    travel(seconds=down)
    on_return()
    game = bob.read(before)
    assert (game["version"], game["remote"]["last_change"]) == (before["version"] + 1, EXTENDED)
    assert seconds_left(game) == pytest.approx(left + 1, abs=1.5)
    run_the_jobs()
    assert bob.read(before) == game


def test_the_job_extends_a_clock_that_nobody_reads(ada, bob, stay_up, travel):
    ada.host(bob, 0, 4)
    travel(minutes=1)
    run_the_jobs()
    assert Game.objects.get().last_change_type == "clock_extended"


def test_a_command_that_saves_the_game_in_the_outage_loses_it_no_time(ada, bob, stay_up, travel):
    created = ada.host(bob, 0, 4, turn_seconds=30)
    travel(minutes=5)
    save_from_a_command()
    assert seconds_left(ada.read(created)) == pytest.approx(31, abs=1.5)


def test_a_save_before_the_outage_is_known_loses_the_game_no_time(ada, bob, stay_up, travel):
    created = ada.host(bob, 0, 4, turn_seconds=5)
    travel(seconds=8)
    save_from_a_command()
    travel(minutes=5)
    assert ada.read(created)["status"] == "in_progress"


def test_saves_all_through_the_outage_lose_the_game_no_time(ada, bob, stay_up, travel):
    created = ada.host(bob, 0, 4, turn_seconds=60)
    for _ in range(20):
        travel(seconds=5)
        save_from_a_command()
    run_the_jobs()
    assert seconds_left(ada.read(created)) == pytest.approx(61, abs=1.5)


@pytest.mark.parametrize("on_return", [run_the_jobs, heartbeat.beat, lambda: None])
def test_time_that_a_command_adds_comes_on_top_of_the_outage(ada, bob, stay_up, travel, on_return):
    created = ada.host(bob, 0, 4, turn_seconds=30)
    travel(minutes=5)
    on_return()
    game = Game.objects.get()
    game.deadline += timedelta(minutes=1)
    game.save()
    assert seconds_left(ada.read(created)) == pytest.approx(91, abs=1.5)


def test_a_clock_that_a_command_sets_afresh_is_owed_nothing(ada, bob, stay_up, travel):
    created = ada.host(bob, 0, 4)
    travel(minutes=5)
    game = Game.objects.get()
    game.clock_set_at = timezone.now()
    game.deadline = game.clock_set_at + timedelta(minutes=1)
    game.save()
    run_the_jobs()
    assert seconds_left(ada.read(created)) == pytest.approx(60, abs=1.5)


def test_a_clock_that_a_command_starts_is_owed_no_earlier_outage(ada, bob, stay_up, travel):
    created = ada.host(bob)
    travel(minutes=5)
    game = Game.objects.get()
    game.deadline = timezone.now() + timedelta(minutes=1)
    game.save()
    run_the_jobs()
    assert seconds_left(ada.read(created)) == pytest.approx(60, abs=1.5)


def test_a_gap_of_under_three_seconds_is_no_outage(ada, bob, stay_up, travel):
    game = ada.host(bob, 0, 4, turn_seconds=5)
    stay_up(5)
    travel(seconds=2)
    assert ada.read(game)["ending"] == "timeout"


@pytest.mark.parametrize(
    "request_line",
    [
        "GET /games",
        "GET /scores",
        "GET /rounds",
        "GET /inbox",
        "GET /changes",
        "GET /ratings",
        "POST /games/match",
    ],
)
@pytest.mark.parametrize("squares", [(), (0, 4)])
def test_no_request_commits_a_timeout_before_the_clock_is_extended(
    ada, bob, stay_up, travel, request_line, squares
):
    ada.meet(bob, *squares)
    travel(minutes=5)
    assert timeouts.commit_due() == 0  # This is `noughts worker`, before any server is back.
    ok(ada.request(*request_line.split()))
    assert (Game.objects.get().status, AbortCharge.objects.count()) == ("in_progress", 0)


def test_a_worker_commits_no_timeout_in_the_first_seconds_of_an_outage(ada, bob, stay_up, travel):
    ada.host(bob, 0, 4, turn_seconds=5)
    travel(seconds=8)
    assert timeouts.commit_due() == 0


def test_a_player_who_stays_away_still_loses(ada, bob, stay_up, travel):
    game = ada.host(bob, 0, 4, turn_seconds=30)
    travel(minutes=5)
    run_the_jobs()
    stay_up(25)
    assert not ada.read(game)["ending"]
    stay_up(10)
    run_the_jobs()
    assert Round.objects.get().ending == "timeout"


def test_time_that_ran_out_before_the_outage_is_not_given_back(ada, bob, stay_up, travel):
    game = ada.host(bob, 0, 4, turn_seconds=5)
    stay_up(15)
    travel(minutes=5)
    assert ada.read(game)["ending"] == "timeout"


def test_a_quiet_hour_before_a_clock_starts_is_no_outage(ada, bob, stay_up, travel):
    travel(hours=1)
    game = ada.host(bob, 0, 4, turn_seconds=60)
    stay_up(30)
    run_the_jobs()
    assert ada.read(game) == game


def test_outages_in_a_row_are_all_made_good_and_then_forgotten(ada, bob, stay_up, travel):
    game = ada.host(bob, 0, 4, turn_seconds=600)
    for _ in range(3):
        stay_up(100)
        travel(hours=1)
        heartbeat.beat()
    assert seconds_left(ada.read(game)) == pytest.approx(301, abs=2)
    stay_up(70)
    assert Heartbeat.objects.get().outages == []


@pytest.mark.parametrize(("action", "fields"), [("moves", {"square": 8}), ("resign", {})])
def test_the_version_from_before_is_accepted_and_can_be_resent(
    ada, bob, stay_up, travel, action, fields
):
    game = ada.host(bob, 0, 4, turn_seconds=30)
    travel(minutes=1)
    stale = ada.change(game, action, version=game["version"] - 1, **fields)
    refused(stale, 409, "stale_version")
    first = ok(ada.change(game, action, version=game["version"], **fields))
    again = ok(ada.change(game, action, version=game["version"], **fields))
    assert (first["version"], again) == (game["version"] + 2, first)


def test_the_turn_is_announced_once_and_is_not_superseded(ada, bob, stay_up, travel, settings):
    game = ada.host(bob, 0, turn_seconds=30)
    settings.WEBHOOK_URL = "http://127.0.0.1/"
    bob.play(game, 4)
    read_by_sender = list(Event.objects.all())
    travel(minutes=1)
    for step in (lambda: None, run_the_jobs):
        step()
        for events in (read_by_sender, Event.objects.all()):
            (sent,) = (payload["data"] for payload in payloads(events).values())
            assert not sent["superseded"]
            assert datetime.fromisoformat(sent["deadline"]) > timezone.now() + timedelta(seconds=25)


def test_a_heartbeat_from_the_future_is_believed_by_nobody(ada, bob, stay_up, travel):
    earlier = ada.host(bob, 0, 4, turn_seconds=60)
    travel(hours=1)
    heartbeat.beat()
    travel(hours=-1, seconds=2.5)
    assert (timeouts.commit_due(), ada.read(earlier)) == (0, earlier)

    heartbeat.beat()
    stored = Heartbeat.objects.get()
    assert (stored.outages, stored.beat_at <= timezone.now()) == ([], True)
    later = ada.host(bob, 0, 4, turn_seconds=60)
    stay_up(30)
    run_the_jobs()
    assert [ada.read(game) for game in (earlier, later)] == [earlier, later]
    stay_up(35)
    assert [ada.read(game)["ending"] for game in (earlier, later)] == ["timeout"] * 2


def test_an_outage_just_after_a_heartbeat_from_the_future_is_made_good_once(
    ada, bob, stay_up, travel
):
    before = ada.host(bob, 0, 4, turn_seconds=60)
    travel(hours=1)
    heartbeat.beat()
    travel(hours=-1, seconds=100)
    game = ada.read(before)
    assert seconds_left(game) == pytest.approx(61, abs=1.5)
    run_the_jobs()
    stay_up(20)
    assert ada.read(before) == game


def test_a_hold_and_an_outage_that_overlap_are_counted_once(ada, bob, stay_up, travel):
    ada.host(bob, 0, 4, turn_seconds=60)
    stay_up(10)
    held_since = timezone.now()
    stay_up(5)
    travel(seconds=20)
    heartbeat.beat()
    stay_up(5)
    now = timezone.now()
    deadline = true_deadline(Game.objects.get(), now, held_since)
    assert (deadline - now).total_seconds() == pytest.approx(51, abs=1.5)


@pytest.mark.skipif(connection.vendor != "postgresql", reason="only PostgreSQL locks single rows")
def test_one_job_waiting_for_another_extends_no_clock_again(ada, bob, stay_up, travel):
    created = ada.host(bob, 0, 4, turn_seconds=600)
    travel(seconds=20)
    as_listed = Game.objects.get()
    run_the_jobs()
    clocks.store_hold(as_listed, timezone.now())
    stay_up(5)
    run_the_jobs()
    assert (ada.read(created)["version"], Hold.objects.count()) == (4, 0)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite has one lock for all")
@pytest.mark.parametrize("committed_by", ["a request", "the job"])
def test_a_timeout_gives_way_to_other_writers(ada, bob, stay_up, monkeypatch, committed_by):
    gave_way = []
    save = Game.save

    def note_and_save(game, **options):
        gave_way.append(connection.gives_way)
        save(game, **options)

    game = ada.host(bob, 0, turn_seconds=5)
    monkeypatch.setattr(Game, "save", note_and_save)
    bob.play(game, 4)
    stay_up(10)
    ada.tally() if committed_by == "a request" else timeouts.commit_due()
    assert gave_way == [False, True]


def test_with_no_running_clock_nothing_is_written_and_a_move_gains_no_query(ada, stay_up, travel):
    game = ada.create()
    with CaptureQueriesContext(connection) as captured:
        stay_up(30)
        travel(minutes=1)
        run_the_jobs()
    # On PostgreSQL each statement follows the setting of its lock time-out.
    statements = [query["sql"].rpartition("; ")[2] for query in captured]
    assert {statement.split()[0] for statement in statements} == {"SELECT"}
    assert queries(lambda: ada.play(game, 0)) == 3
