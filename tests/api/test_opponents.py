from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Round
from tests.client import DRAW, X_WINS, codes, ok
from tests.steps import block, suspend


def scores(player, **query):
    return [
        (one["player"]["name"], one["played"], one["wins"], one["losses"], one["draws"])
        for one in player.results("/opponents", **query)
    ]


def test_it_counts_recorded_rounds_with_either_mark(ada, bob, guest):
    cy = guest(name="Cy")
    ada.host(bob, *X_WINS)
    bob.host(ada, *X_WINS)
    bob.host(ada, *DRAW)
    ada.host(cy, *DRAW)
    ok(bob.change(bob.host(ada, variant="gomoku"), "resign"))
    ok(ada.change(ada.host(guest()), "abort"))
    ada.host(guest(), 0, 4)
    ada.win()
    ada.play(ada.create(mode="local"), *X_WINS)
    bob.host(cy, *X_WINS)
    ok(ada.post("/scores/reset"))
    assert scores(ada) == [("Bob", 4, 2, 1, 1), ("Cy", 1, 0, 0, 1)]
    assert scores(bob) == [("Cy", 1, 1, 0, 0), ("Ada", 4, 1, 2, 1)]
    latest = next(one for one in ada.results("/rounds") if one["opponent_player"])
    assert ada.results("/opponents")[0] == {
        "player": {"id": bob.me["id"], "name": "Bob"},
        "played": 4,
        "wins": 2,
        "losses": 1,
        "draws": 1,
        "last_played_at": latest["finished_at"],
    }


def test_a_timeout_that_is_due_counts_and_a_pruned_round_does_not(ada, bob, travel):
    ada.host(bob, 0, 4, turn_seconds=5)
    travel(seconds=7)
    assert scores(ada) == [("Bob", 1, 0, 1, 0)]
    travel(days=2)
    call_command("prune", "--history-older-than", "1")
    assert scores(ada) == []


def test_erased_and_blocked_players_are_left_out_and_a_suspended_one_has_no_name(ada, guest):
    others = [guest(name=name) for name in ("Erased", "Blocked", "Blocker", "Suspended")]
    erased, blocked, blocker, suspended = others
    for other in others:
        ada.host(other, *X_WINS)
    ok(erased.delete("/players/me"), 204)
    block(ada, blocked)
    block(blocker, ada)
    suspend(suspended)
    assert [name for name, *_ in scores(ada)] == ["", "Blocker"]
    ok(ada.delete(f"/blocks/{blocked.me['id']}"), 204)
    assert [name for name, *_ in scores(ada)] == ["", "Blocker", "Blocked"]


def test_pages_list_each_once_even_when_times_are_equal(ada, guest):
    others = [guest() for _ in range(5)]
    for other in others:
        ok(other.change(other.host(ada), "resign"))
    Round.objects.update(finished_at="2026-01-01T00:00Z")
    ok(ada.change(ada.host(others[2]), "resign"))
    listed, cursor = [], None
    for _ in range(3):
        page = ok(ada.get("/opponents", params={"limit": 2, "cursor": cursor}))
        listed += [one["player"]["id"] for one in page["results"]]
        cursor = page["next_cursor"]
    assert (cursor, listed[0]) == (None, others[2].me["id"])
    assert sorted(listed) == sorted(other.me["id"] for other in others)
    assert codes(ada.get("/opponents?cursor=junk")) == {"cursor": "invalid"}


def test_it_makes_no_query_for_each_row(ada, guest):
    counts = []
    for more in (1, 3):
        for _ in range(more):
            ok(ada.change(ada.host(guest()), "resign"))
        with CaptureQueriesContext(connection) as queries:
            scores(ada)
        counts.append(len(queries))
    assert counts[0] == counts[1]
