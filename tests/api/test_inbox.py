import re
from importlib import import_module

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from noughts_api.http import waiting
from tests.client import X_WINS, ok


def inbox(player, **query):
    return ok(player.get("/inbox", params=query))


def test_it_lists_turns_and_offers_most_urgent_first(ada, bob):
    ada.create(), ada.create(mode="remote"), ada.host(bob, *X_WINS)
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
    monkeypatch.setattr(import_module("games.records.inbox"), "INBOX_SIZE", 2)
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
