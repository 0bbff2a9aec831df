import re
from datetime import timedelta
from uuid import UUID

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Game
from games.records import remote_games
from games.storage import polling
from noughts_api.http import waiting
from tests.client import X_WINS, faults, ok
from tests.front import in_process_front


def inbox(player, **query):
    return ok(player.get("/inbox", params=query))


def test_it_lists_turns_and_offers_most_urgent_first(ada, bob):
    ada.create()
    ada.create(mode="remote")
    ada.host(bob, *X_WINS)
    offered, unstarted = ada.host(bob, *X_WINS), ada.host(bob)
    ok(bob.change(offered, "restart"))
    slow, fast = ada.host(bob, 0, 4), ada.host(bob, 0, 4, turn_seconds=60)
    theirs = ada.host(bob, 0)
    assert inbox(ada)["games"] == [ada.read(game) for game in (fast, slow, unstarted, offered)]
    assert inbox(bob)["games"] == [bob.read(theirs)]


def test_its_version_changes_just_when_its_games_do(ada, bob, travel):
    game, versions = ada.host(bob, turn_seconds=60), [inbox(ada)["version"]]
    ada.win()
    assert inbox(ada, after=versions[0], timeout=0)["version"] == versions[0]
    for change in (
        lambda: bob.patch("/players/me", json={"name": "Robert"}),
        lambda: ada.play(game, 0),
        lambda: bob.play(game, 4),
        lambda: travel(minutes=2),
    ):
        change()
        versions.append(inbox(ada, after=versions[-1], timeout=55)["version"])
        assert versions[-1] != versions[-2]
        assert re.fullmatch(r"\w+", versions[-1])
    assert inbox(ada)["games"] == []


def test_it_waits_for_a_change_in_any_game(ada, bob, monkeypatch):
    game = ada.host(bob, 0)
    monkeypatch.setattr(waiting.time, "sleep", lambda seconds: bob.play(game, 4))
    assert inbox(ada, after=inbox(ada)["version"])["games"] == [ada.read(game)]


def test_it_is_capped(ada, bob, monkeypatch):
    monkeypatch.setattr(remote_games, "MAX_OPEN", 2)
    games = [ada.host(bob) for _ in range(3)]
    assert inbox(ada)["games"] == games[:2]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL scans a small table")
def test_it_reads_only_indexes_of_live_games(ada):
    with CaptureQueriesContext(connection) as queries:
        inbox(ada)
    plans = [
        connection.cursor().execute(f"EXPLAIN QUERY PLAN {q['sql']}").fetchall() for q in queries
    ]
    used = re.findall(
        r"(?:SCAN|SEARCH) games_game(?: USING (?:COVERING )?INDEX (\w+))?", str(plans)
    )
    assert "game_inbox" in used
    assert set(used) <= {"game_inbox", "game_owner_clock", "game_guest_clock"}


def test_others_are_the_rest_of_the_remote_games_latest_change_first(ada, bob, travel):
    finished, theirs, invite = ada.host(bob, *X_WINS), bob.host(ada), ada.create(mode="remote")
    yours, search = ada.host(bob), ada.match()
    ada.create()
    ada.create(mode="local")
    ok(ada.change(finished, "restart"))
    answer = inbox(ada, others=True)
    assert answer["games"] == [ada.read(yours)]
    assert answer["others"] == [ada.read(game) for game in (finished, search, invite, theirs)]
    assert inbox(ada)["others"] is inbox(ada, others=False)["others"] is None
    travel(days=2)
    assert inbox(ada, others=True)["others"] == [ada.read(finished), ada.read(theirs)]


def test_others_are_at_most_twenty(ada):
    invites = [ada.create(mode="remote") for _ in range(21)]
    assert inbox(ada, others=True)["others"] == invites[:0:-1]


@pytest.mark.parametrize("word", ["yes", "1", "null"])
def test_others_is_true_or_false(ada, word):
    assert faults(ada.get("/inbox", params={"others": word})) == {"others": "Use true or false."}


@pytest.mark.parametrize("hosts", [True, False])
@pytest.mark.parametrize("action", ["resign", "abort", "delete"])
def test_with_others_a_wait_is_woken_by_what_happens_on_the_opponents_turn(ada, bob, action, hosts):
    game = ada.host(bob, 0) if hosts else bob.host(ada)
    if action == "delete":  # It withdraws Ada's offer of a rematch.
        ok(ada.change(ok(bob.change(game, "resign")), "restart"))
    ada_id = UUID(ada.me["id"])
    version, polled = inbox(ada, others=True)["version"], polling.feed_stamps([ada_id])
    ada.win()
    assert polling.feed_stamps([ada_id]) == polled
    if action == "delete":
        ok(bob.delete(f"/games/{game['id']}"), 204)
    else:
        ok(bob.change(game, action))
    assert polling.feed_stamps([ada_id]) != polled
    assert inbox(ada, others=True)["version"] != version


@pytest.mark.django_db(transaction=True)
def test_with_others_a_wait_ends_at_the_opponents_deadline(ada, bob):
    """The front is given 30 seconds, so this fails if the wait runs to its timeout."""
    ada.host(bob, 0, 4, 8)
    version = inbox(ada, others=True)["version"]
    Game.objects.update(deadline=timezone.now() + timedelta(seconds=1))
    with in_process_front() as front:
        query = {"after": version, "others": True, "timeout": 55}
        answer = ok(front.ask("GET", "/api/v1/inbox", params=query, headers=ada.headers))
    assert [game["ending"] for game in answer["others"]] == ["timeout"]


def test_renewing_a_search_does_not_change_the_version(ada, travel):
    ada.match()
    before = inbox(ada, others=True)
    travel(seconds=30)
    ada.match()
    after = inbox(ada, others=True)
    assert after["others"] != before["others"]
    assert after["version"] == before["version"]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL scans a small table")
def test_others_are_read_from_indexes_in_order(ada):
    with CaptureQueriesContext(connection) as queries:
        inbox(ada, others=True)
    latest = [query["sql"] for query in queries if '"updated_at" DESC' in query["sql"]]
    latest = [sql for sql in latest if '"deadline" ASC' not in sql]  # Open games are sorted.
    plans = str([connection.cursor().execute(f"EXPLAIN QUERY PLAN {q}").fetchall() for q in latest])
    assert re.findall(r"INDEX (game\w+)", plans) == ["game_owner_recent", "game_guest_recent"]
    assert "TEMP B-TREE" not in plans
