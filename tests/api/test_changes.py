"""`GET /changes`, one kind of change at a time. test_nothing_is_missed.py mixes them."""

import re
from datetime import timedelta
from uuid import UUID

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import records
from games.models import Feed, Game, Player
from games.models.feed import MAX_ENTRIES
from games.records import remote_games
from games.storage import polling
from noughts_api.http import waiting
from tests.client import X_WINS, faults, ok, refused
from tests.follower import Follower
from tests.front import in_process_front
from tests.spies import queries, record_feed_locks
from tests.steps import challenge

NOTHING = ([], [])


def first_answer(player):
    answer = ok(player.get("/changes"))
    assert (answer["reset"], answer["removed"]) == (True, [])
    return answer["games"]


def after_each_call(monkeypatch, module, name, action):
    """Makes `action` happen between the function's work and its caller's next step."""
    function = getattr(module, name)

    def call_and_then_act(*arguments):
        result = function(*arguments)
        action()
        return result

    monkeypatch.setattr(module, name, call_and_then_act)


def test_the_first_answer_has_what_waits_then_what_is_open_then_the_rest(ada, bob):
    theirs = bob.host(ada)
    invite = ada.create(mode="remote")
    search = ada.match()
    offered_to_me, offered_by_me = ada.host(bob, *X_WINS), ada.host(bob, *X_WINS)
    ok(bob.change(offered_to_me, "restart"))
    ok(ada.change(offered_by_me, "restart"))
    slow, fast = ada.host(bob, 0, 4), ada.host(bob, 0, 4, turn_seconds=60)
    earlier, later = ada.host(bob, *X_WINS), bob.host(ada, *X_WINS)
    ada.create()
    ada.create(mode="local")
    bob.create(mode="remote")
    expected = [fast, slow, offered_to_me, offered_by_me, search, invite, theirs, later, earlier]
    assert first_answer(ada) == [ada.read(game) for game in expected]


def test_finished_games_push_out_no_open_one(ada, bob):
    running = ada.host(bob, 0, 4, 8)
    finished = [ok(ada.change(ada.host(bob), "resign")) for _ in range(21)]
    newest_first = finished[::-1]
    assert first_answer(ada) == [running, *newest_first[:20]]
    others = ok(ada.get("/inbox", params={"others": True}))["others"]
    assert others == [running, *newest_first[:19]]


def test_with_too_many_open_games_those_with_a_clock_are_kept(ada, bob, monkeypatch):
    monkeypatch.setattr(remote_games, "MAX_OPEN", 3)
    monkeypatch.setattr(remote_games, "MAX_OTHERS", 2)
    running, yours = ada.host(bob, 0, 4, 8), ada.host(bob)
    invites = [ada.create(mode="remote") for _ in range(4)]
    assert first_answer(ada) == [yours, invites[3], running, invites[2], invites[1]]
    assert ok(ada.get("/inbox", params={"others": True}))["others"] == [invites[3], running]


def test_both_players_hear_of_every_kind_of_change(ada, bob):
    apps = [Follower(ada), Follower(bob)]
    game = ada.create(mode="remote", mark="O")
    assert [app.news() for app in apps] == [([game], []), NOTHING]
    for change in (
        lambda: bob.join(game),
        lambda: bob.change(game, "moves", square=0),
        lambda: ada.change(game, "abort"),
        lambda: ada.change(game, "restart"),
        lambda: bob.change(game, "cancel-rematch"),
        lambda: bob.change(game, "restart"),
        lambda: ada.change(game, "restart"),
        lambda: bob.change(game, "resign"),
        lambda: bob.change(game, "restart"),
        lambda: ada.put(f"/blocks/{bob.me['id']}"),  # This withdraws the offer.
    ):
        assert change().is_success
        for app in apps:
            assert app.news() == ([app.player.read(game)], [])
            assert app.news() == NOTHING


def test_a_game_is_sent_once_as_it_is_now_with_a_fresh_name(ada, bob):
    app = Follower(ada)
    game = ada.host(bob, 0, 4, 8)
    ok(bob.patch("/players/me", json={"name": "Robert"}))
    (sent,), _ = app.news()
    assert (sent, sent["remote"]["opponent_player"]["name"]) == (ada.read(game), "Robert")


def test_a_cursor_can_be_used_again_and_on_another_device(ada, bob):
    cursor = Follower(ada).cursor
    game = ada.host(bob)
    answers = [ok(ada.get("/changes", params={"after": cursor})) for _ in range(2)]
    assert answers[0] == answers[1]
    assert answers[0]["games"] == [game]


def test_renewals_renames_blocks_and_other_games_are_not_in_the_feed(ada, bob, travel):
    ada.host(bob)
    ada.match()
    app = Follower(ada)
    cursor = app.cursor
    travel(seconds=30)
    ada.match()
    ada.win()
    ada.create(mode="local")
    bob.create(mode="remote")
    ok(ada.delete(f"/games/{ada.create()['id']}"), 204)
    ok(bob.patch("/players/me", json={"name": "Robert"}))
    ok(ada.put(f"/blocks/{bob.me['id']}"), 204)
    assert (app.news(), app.cursor) == (NOTHING, cursor)


def test_a_deletion_says_who_did_it(ada, bob):
    ada.host(bob, *X_WINS)
    apps = [Follower(ada), Follower(bob)]
    game = challenge(ada, bob)
    ok(bob.delete(f"/games/{game['id']}"), 204)
    assert [app.news() for app in apps] == [
        ([], [{"id": game["id"], "by": "opponent"}]),
        ([], [{"id": game["id"], "by": "you"}]),
    ]


def test_pruning_removes_games_in_nobodys_name(ada, bob, travel):
    games = [ada.host(bob), ada.create(mode="remote"), ada.match()]
    app = Follower(ada)
    travel(days=31)
    app.ask()  # This keeps the guest from being pruned as idle.
    call_command("prune")
    _, removed = app.news()
    assert {one["id"]: one["by"] for one in removed} == {game["id"]: None for game in games}


def test_a_pairing_removes_the_search_of_the_player_who_came_second(ada, bob):
    ok(ada.put(f"/blocks/{bob.me['id']}"), 204)
    ada.match()
    search = bob.match()
    app = Follower(bob)
    ok(ada.delete(f"/blocks/{bob.me['id']}"), 204)
    game = bob.match()
    assert app.news() == ([game], [{"id": search["id"], "by": None}])


def test_an_expired_invite_is_not_sent(ada, travel):
    app = Follower(ada)
    ada.create(mode="remote")
    travel(days=2)
    assert (app.news(), first_answer(ada)) == (NOTHING, [])


def test_a_timeout_is_sent_with_no_job_running(ada, bob, travel):
    game = ada.host(bob, 0, 4, turn_seconds=5)
    app = Follower(bob)
    travel(seconds=7)
    (sent,), _ = app.news()
    assert (sent["ending"], sent) == ("timeout", bob.read(game))


def test_an_erasure_tells_the_opponent_and_takes_the_feed(ada, bob):
    game = ada.host(bob, 0, 4)
    ada.create(mode="remote")
    app = Follower(bob)
    ok(ada.delete("/players/me"), 204)
    (sent,), _ = app.news()
    assert (sent, sent["remote"]["last_change"]["type"]) == (bob.read(game), "left")
    assert [str(feed.player_id) for feed in Feed.objects.all()] == [bob.me["id"]]
    stored = str(Feed.objects.values().get())
    assert UUID(ada.me["id"]).hex not in stored
    assert ada.me["id"] not in stored
    refused(ada.get("/changes"), 401, "unauthenticated")


def test_an_erasure_wakes_the_wait_of_a_player_with_no_remote_game(ada):
    ada_id = UUID(ada.me["id"])
    assert polling.feed_stamps([ada_id]) == {ada_id: ""}
    ok(ada.delete("/players/me"), 204)
    assert polling.feed_stamps([ada_id]) == {ada_id: None}


def test_a_seat_that_an_operator_hands_over_moves_between_feeds(ada, bob, guest):
    game, cy = ada.host(bob), guest()
    apps = [Follower(bob), Follower(cy)]
    stored = Game.objects.get()
    stored.guest = Player.objects.get(id=cy.me["id"])
    stored.save()
    assert [app.news() for app in apps] == [
        ([], [{"id": game["id"], "by": None}]),
        ([cy.read(game)], []),
    ]


@pytest.mark.parametrize("is_new_player", [True, False])
def test_a_cursor_that_is_fifty_changes_behind_needs_no_reset(ada, is_new_player):
    if not is_new_player:
        ada.create(mode="remote")
    app = Follower(ada)
    games = [ada.create(mode="remote") for _ in range(50)]
    assert app.news() == (games, [])


def test_storage_is_bounded_and_a_cursor_beyond_it_is_a_reset(ada):
    app = Follower(ada)
    games = [ada.create(mode="remote") for _ in range(MAX_ENTRIES + 1)]
    assert len(Feed.objects.get().entries) == MAX_ENTRIES
    answer = app.ask(timeout=55)
    assert (answer["reset"], answer["games"]) == (True, games[::-1])
    assert app.news() == NOTHING


@pytest.mark.parametrize(
    "junk", ["", " ", "0", "-1", "null", "🎲", "' OR 1=1 --", "%s", "[]", "a\nb", "f" * 5000]
)
def test_junk_is_a_reset(ada, junk):
    game = ada.create(mode="remote")
    cursor = Follower(ada).cursor
    without_player = cursor.removeprefix(UUID(ada.me["id"]).hex)
    for after in (junk, f"{cursor}x{junk}", cursor[:-1], without_player):
        answer = ok(ada.get("/changes", params={"after": after, "timeout": 55}))
        assert answer == {"cursor": cursor, "reset": True, "games": [game], "removed": []}


@pytest.mark.parametrize("query", ["after=a%00b&timeout=55", "timeout=55&after=%ff%fe"])
def test_junk_that_is_not_even_text_is_a_reset(ada, query):
    assert ok(ada.get(f"/changes?{query}"))["reset"]


def test_another_players_cursor_is_a_reset(ada, bob):
    cursors = [Follower(bob).cursor]
    ada.host(bob)
    cursors.append(Follower(bob).cursor)
    for cursor in cursors:
        assert ok(ada.get("/changes", params={"after": cursor, "timeout": 55}))["reset"]


def test_its_timeout_is_checked(ada):
    assert list(faults(ada.get("/changes", params={"timeout": 56}))) == ["timeout"]


def test_it_waits_for_a_change(ada, bob, monkeypatch):
    game = ada.host(bob, 0)
    app = Follower(ada)
    monkeypatch.setattr(waiting.time, "sleep", lambda seconds: bob.play(game, 4))
    assert app.ask(timeout=55)["games"] == [ada.read(game)]


@pytest.mark.django_db(transaction=True)
def test_a_parked_wait_ends_at_a_deadline(ada, bob):
    """The front is given 30 seconds, so this fails if the wait runs to its timeout."""
    ada.host(bob, 0, 4, 8)
    query = {"after": Follower(ada).cursor, "timeout": 55}
    Game.objects.update(deadline=timezone.now() + timedelta(seconds=1))
    with in_process_front() as front:
        answer = ok(front.ask("GET", "/api/v1/changes", params=query, headers=ada.headers))
    assert [game["ending"] for game in answer["games"]] == ["timeout"]


def test_a_change_just_after_the_first_list_is_read_is_not_missed(ada, bob, monkeypatch):
    game = ada.host(bob, 0)
    after_each_call(monkeypatch, remote_games, "first_list", lambda: bob.play(game, 4))
    assert Follower(ada).news() == ([ada.read(game)], [])


def test_a_game_that_changes_while_the_first_list_is_read_is_in_it_once(ada, bob, monkeypatch):
    game = ada.host(bob)
    after_each_call(monkeypatch, remote_games, "waiting_for", lambda: ada.play(game, 4))
    assert first_answer(ada) == [game]


def test_a_deletion_just_after_the_feed_is_read_still_says_who_did_it(ada, bob, monkeypatch):
    ada.host(bob, *X_WINS)
    app = Follower(ada)
    game = challenge(ada, bob)
    with monkeypatch.context() as patch:
        after_each_call(patch, records, "feed_of", lambda: bob.delete(f"/games/{game['id']}"))
        assert app.news() == NOTHING
    assert app.news() == ([], [{"id": game["id"], "by": "opponent"}])


@pytest.mark.django_db(transaction=True)
def test_a_change_and_its_entries_are_one_transaction(ada, bob, monkeypatch):
    game, finished, invite = ada.host(bob), ada.host(bob, *X_WINS), ada.create(mode="remote")
    monkeypatch.setattr(Feed, "add", lambda *given, **options: 1 / 0)
    refused(ada.change(game, "moves", square=0), 500, "internal_error")
    assert ada.read(game) == game
    for game in (finished, invite):
        refused(ada.delete(f"/games/{game['id']}"), 500, "internal_error")
        assert ada.read(game) == game


@pytest.mark.parametrize("change", ["erasure", "pairing", "pruning"])
def test_a_change_to_several_games_locks_their_feeds_in_order(guest, travel, monkeypatch, change):
    """Any other order could deadlock with a move, too rarely for a race to show it."""
    first, *others, last = sorted((guest() for _ in range(6)), key=lambda one: one.me["id"])
    for other in others:
        last.host(other)
    if change == "pairing":
        # The last has a search that has lapsed, and is about to be seated with the first.
        ok(first.put(f"/blocks/{last.me['id']}"), 204)
        first.match()
        last.match(wait_seconds=5)
        ok(first.delete(f"/blocks/{last.me['id']}"), 204)
        travel(seconds=6)
    locked = record_feed_locks(monkeypatch)
    if change == "erasure":
        ok(last.delete("/players/me"), 204)
    elif change == "pairing":
        assert last.match()["status"] == "in_progress"
    else:
        Game.objects.all().delete()
    first_taken = list(dict.fromkeys(locked))
    assert first_taken == sorted(first_taken)
    assert len(first_taken) > 1


@pytest.mark.parametrize("other_games", [0, 8])
def test_it_reads_only_what_has_changed(ada, bob, other_games):
    for _ in range(other_games):
        ada.host(bob, 0, 4)
    game = ada.host(bob, 0)
    app = Follower(ada)
    assert queries(app.ask) == 3
    bob.play(game, 4)
    assert queries(app.ask) == 5


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL scans a small table")
def test_no_query_reads_a_players_whole_history(ada):
    with CaptureQueriesContext(connection) as captured:
        first_answer(ada)
    explain = connection.cursor().execute
    plans = str([explain(f"EXPLAIN QUERY PLAN {one['sql']}").fetchall() for one in captured])
    assert "SCAN games_" not in plans
    assert set(re.findall(r"INDEX (game_\w+)", plans)) == {
        "game_inbox",
        "game_by_challenged",
        *(
            f"game_{seat}_{use}"
            for seat in ("owner", "guest")
            for use in ("clock", "open", "recent")
        ),
    }
