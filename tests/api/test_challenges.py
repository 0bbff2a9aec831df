"""A challenge is a remote game that only one named past opponent can join."""

import re
from datetime import timedelta
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.utils import timezone

from games import players
from games.jobs import webhooks
from games.models import Game, Player
from games.players import erasure
from games.storage import store
from noughts_api.config import Rate
from tests.admin.pages import url
from tests.client import X_WINS, codes, ok, refused
from tests.follower import Follower
from tests.receiver import SECRET, drain
from tests.spies import record_feed_locks
from tests.steps import ask, block, challenge, delete, report, suspend

IDS_CODES_AND_TIMES = re.compile(r"[\da-f-]{24,}|\w{4}-\w{4}-\w{4}|\d{4}-\S+?Z|\d+ s")


@pytest.fixture(autouse=True)
def earlier_round(ada, bob):
    """Only a past opponent can be challenged."""
    ada.host(bob, *X_WINS)


@pytest.fixture
def send(earlier_round, receiver, settings):
    """Turns webhooks on. Calling it sends the events that are due, and returns them."""
    settings.WEBHOOK_URL, settings.WEBHOOK_SECRETS = receiver.url, [SECRET]

    def send_due():
        receiver.events.clear()
        drain(webhooks.Sender())
        return receiver.events

    return send_due


def told(events, player):
    """Returns the type of each event for this player, and whether it was superseded."""
    return [
        (event["type"], event["data"]["superseded"])
        for event in events
        if event["data"]["player_id"] == player.me["id"]
    ]


@pytest.mark.parametrize(("mark", "other"), ["XO", "OX"])
def test_each_sees_it_from_their_own_side(ada, bob, mark, other):
    app = Follower(bob)
    sent = challenge(ada, bob, mark=mark, variant="gomoku", turn_seconds=60)
    received = bob.read(sent)
    assert (sent["you"], sent["remote"]["challenged_by"]) == (mark, "you")
    assert sent["remote"]["opponent_player"] == {"id": bob.me["id"], "name": "Bob"}
    from_bobs_side = {
        "challenged_by": "opponent",
        "opponent_player": {"id": ada.me["id"], "name": "Ada"},
        "last_change": {"type": "created", "by": "opponent"},
    }
    assert received == sent | {"you": other, "remote": sent["remote"] | from_bobs_side}
    assert app.news() == ([received], [])
    assert ok(bob.wait(sent, timeout=0)) == received


def test_it_heads_the_feed_but_is_in_no_list_of_the_challenged(ada, bob):
    game = challenge(ada, bob)
    bob.create(mode="remote")
    assert ok(bob.get("/changes"))["games"][0]["id"] == game["id"]
    inbox = ok(bob.get("/inbox?others=true"))
    listed = bob.results("/games") + inbox["games"] + inbox["others"]
    assert game["id"] not in [one["id"] for one in listed]
    assert game in ada.results("/games")
    for action, fields in [
        ("moves", {"square": 0}),
        ("resign", {}),
        ("abort", {}),
        ("restart", {}),
    ]:
        refused(bob.change(game, action, **fields), 409, "waiting_for_opponent")


def test_once_accepted_it_is_a_game_between_friends(ada, bob, guest, send):
    game, stranger = challenge(ada, bob, mark="O"), guest()
    wrong = refused(stranger.post("/games/join", json={"invite": "wrong"}), 404, "not_found")
    assert refused(stranger.join(game), 404, "not_found") == wrong
    refused(stranger.get(f"/games/{game['id']}"), 404, "not_found")
    refused(ada.join(game), 409, "own_invite")
    (event,) = send()
    assert (event["type"], event["data"]["opponent_name"]) == ("challenge.received", "Ada")
    assert (event["data"]["player_id"], event["data"]["superseded"]) == (bob.me["id"], False)

    accepted = ok(bob.join(game))
    assert ok(bob.join(game)) == accepted
    refused(stranger.join(game), 404, "not_found")
    remote = accepted["remote"]
    assert [remote[name] for name in ("challenged_by", "invite", "deadline")] == [None] * 3
    assert (accepted["you"], remote["rated"], remote["matched"]) == ("X", False, False)
    assert told(send(), ada) == [("game.started", False)]
    challenge(ada, bob)  # This is allowed, because the first is no longer open.


@pytest.mark.parametrize("end", ["declined", "withdrawn"])
def test_either_can_delete_it_and_the_other_is_told(ada, bob, send, end):
    game = challenge(ada, bob)
    actor, other = (bob, ada) if end == "declined" else (ada, bob)
    apps = Follower(actor), Follower(other)
    ok(delete(actor, game), 204)
    assert [app.news() for app in apps] == [
        ([], [{"id": game["id"], "by": by}]) for by in ("you", "opponent")
    ]
    events = send()
    assert ("game.removed", False) in told(events, other)
    assert ("game.removed", False) not in told(events, actor)
    assert ("challenge.received", True) in told(events, bob)
    refused(bob.join(game), 404, "not_found")


@pytest.mark.parametrize("end", ["accepted", "lapsed", "blocked"])
def test_its_event_is_superseded_once_there_is_nothing_to_answer(ada, bob, send, end):
    game = challenge(ada, bob)
    if end == "accepted":
        ok(bob.join(game))
    elif end == "lapsed":
        Game.objects.update(created_at=timezone.now() - timedelta(hours=24))
    else:
        block(bob, ada)
    assert ("challenge.received", True) in told(send(), bob)


def test_only_somebody_with_a_recorded_round_can_be_challenged(ada, bob, guest):
    unfinished, aborted = guest(), guest()
    ada.host(unfinished, 0, 4)
    ok(ada.change(ada.host(aborted), "abort"))
    ada.play(ada.create(mode="local"), *X_WINS)
    answers = [ask(ada, one) for one in (unfinished, aborted, guest(), ada)]
    answers.append(ask(ada, bob, opponent_id=str(uuid4())))
    assert len({refused(answer, 404, "not_found")["detail"] for answer in answers}) == 1
    assert codes(ask(ada, bob, mode="computer")) == {"opponent_id": "wrong_mode"}
    assert codes(ask(ada, bob, opponent_id="Bob")) == {"opponent_id": "invalid"}
    ok(ada.post("/scores/reset"))
    challenge(bob, ada)


def test_one_is_open_between_two_players_until_it_lapses(ada, bob, guest, travel):
    first = challenge(ada, bob)
    assert refused(ask(ada, bob, variant="gomoku"), 409, "already_challenged")["game"] == first
    assert refused(ask(bob, ada), 409, "already_challenged")["game"] == bob.read(first)
    cy = guest()
    ada.host(cy, *X_WINS)
    challenge(ada, cy)

    travel(hours=24)
    refused(bob.join(first), 404, "not_found")
    assert first["id"] not in Follower(bob).games
    assert challenge(ada, bob)["id"] != first["id"]
    call_command("prune")
    assert Game.objects.filter(status="waiting").count() == 1


def test_a_resend_with_its_key_gives_the_same_challenge(ada, bob, guest, settings):
    settings.CHALLENGE_LIMIT = Rate(1, 60)
    cy = guest()
    ada.host(cy, *X_WINS)
    ada.headers["Idempotency-Key"] = "k"
    assert challenge(ada, bob) == challenge(ada, bob)
    refused(ask(ada, cy), 422, "idempotency_key_reused")
    refused(ada.post("/games", json={"mode": "remote"}), 422, "idempotency_key_reused")


def test_each_opponent_can_be_sent_ten_an_hour(ada, bob, guest):
    for _ in range(10):
        game = challenge(ada, bob)
        refused(ask(ada, bob), 409, "already_challenged")  # A refusal uses none of the ten.
        ok(delete(ada, game), 204)
    response = ask(ada, bob)
    refused(response, 429, "rate_limited")
    assert 3500 < int(response.headers["Retry-After"]) <= 3600
    assert not Game.objects.filter(status="waiting").exists()
    cy = guest()
    ada.host(cy, *X_WINS)
    challenge(ada, cy)
    challenge(bob, ada)
    ada.create(mode="remote")


def everything_seen_by(challenger, opponent, when_blocked, send):
    """All that a challenger is told, with ids, codes and times left out."""
    app, seen = Follower(challenger), []

    def note(response):
        text = IDS_CODES_AND_TIMES.sub("", response.text)
        seen.append((response.status_code, text))
        return response

    def note_feed():
        before = app.cursor
        note(challenger.get("/changes", params={"after": before, "timeout": 0}))
        seen.append(app.ask()["cursor"] != before)

    if when_blocked == "before":
        block(opponent, challenger)
    game = note(ask(challenger, opponent)).json()
    note_feed()
    if when_blocked == "after":
        block(opponent, challenger)
    note_feed()
    for path in (f"/games/{game['id']}", "/games", "/inbox?others=true", "/opponents", "/changes"):
        note(challenger.get(path))
    note(challenger.join(game))
    note(report(challenger, opponent, game_id=game["id"]))
    note(ask(challenger, opponent))
    note(delete(challenger, game))
    note_feed()
    note(ask(challenger, opponent))
    return seen, told(send(), challenger)


def test_nothing_differs_for_a_challenger_who_is_blocked(guest, send, settings):
    settings.CHALLENGE_LIMIT = Rate(1, 60)
    seen = {}
    for when_blocked in ("never", "before", "after"):
        challenger, opponent = guest(name="Ada"), guest(name="Bob")
        challenger.host(opponent, *X_WINS)
        send()
        seen[when_blocked] = everything_seen_by(challenger, opponent, when_blocked, send)
    answers, _ = seen["never"]
    last_status, _ = answers[-1]
    assert last_status == 429
    assert seen["never"] == seen["before"] == seen["after"]


@pytest.mark.parametrize("blocker", ["challenger", "challenged"])
@pytest.mark.parametrize("when", ["before", "after"])
def test_a_block_withholds_it_for_good(ada, bob, send, blocker, when):
    one, other = (ada, bob) if blocker == "challenger" else (bob, ada)
    app = Follower(bob)
    if when == "before":
        block(one, other)
    game = challenge(ada, bob)
    if when == "after":
        app.ask()
        send()
        block(one, other)
        assert app.news() == ([], [{"id": game["id"], "by": None}])

    ok(one.delete(f"/blocks/{other.me['id']}"), 204)
    reads = bob.get(f"/games/{game['id']}"), bob.wait(game, timeout=0)
    for response in (*reads, bob.join(game), delete(bob, game)):
        refused(response, 404, "not_found")
    assert codes(report(bob, ada, game_id=game["id"])) == {"game_id": "not_shared"}
    assert game["id"] not in Follower(bob).games
    cursor = app.cursor
    ok(delete(ada, game), 204)
    assert (app.ask()["cursor"], told(send(), bob)) == (cursor, [])


def test_a_challenge_back_after_an_unblock_declines_the_withheld_one(ada, bob):
    block(bob, ada)
    withheld = challenge(ada, bob)
    app = Follower(ada)
    ok(delete(bob, challenge(bob, ada)), 204)
    assert app.news() == ([], [])

    ok(bob.delete(f"/blocks/{ada.me['id']}"), 204)
    game = challenge(bob, ada)
    assert app.news() == ([ada.read(game)], [{"id": withheld["id"], "by": "opponent"}])
    ok(ada.join(game))


def test_a_block_just_before_the_accepting_player_is_locked_still_counts(ada, bob, monkeypatch):
    game = challenge(ada, bob)
    lock_player = store.lock_player

    def block_first(player):
        players.block(player=Player.objects.get(name="Ada"), player_id=player.id)
        return lock_player(player)

    monkeypatch.setattr(store, "lock_player", block_first)
    refused(bob.join(game), 404, "not_found")


def test_both_feeds_are_locked_in_order_before_an_expired_challenge_goes(
    ada, bob, travel, monkeypatch
):
    """A blocked challenge is only in its sender's feed, and locking that first could deadlock."""
    later, earlier = sorted([ada, bob], key=lambda who: who.me["id"], reverse=True)
    block(ada, bob)
    challenge(later, earlier)
    ada.delete(f"/blocks/{bob.me['id']}")
    travel(hours=24)
    locked = record_feed_locks(monkeypatch)
    challenge(later, earlier)
    assert locked[:2] == [earlier.me["id"], later.me["id"]]


def test_a_suspended_player_neither_challenges_nor_accepts(ada, bob):
    game = challenge(ada, bob)
    suspend(ada)
    refused(bob.join(game), 404, "not_found")
    refused(ask(ada, bob), 403, "suspended")
    game = challenge(bob, ada)
    refused(ada.join(game), 403, "suspended")
    ok(delete(ada, game), 204)
    ok(ada.join(bob.create(mode="remote")))


@pytest.mark.parametrize("leaver", ["challenger", "challenged"])
@pytest.mark.parametrize("is_blocked", [False, True])
def test_erasing_either_deletes_it(ada, bob, leaver, is_blocked):
    game = challenge(ada, bob)
    if is_blocked:
        block(bob, ada)
    leaving, staying = (ada, bob) if leaver == "challenger" else (bob, ada)
    app = Follower(staying)
    could_see = game["id"] in app.games
    ok(leaving.delete("/players/me"), 204)
    assert not Game.objects.filter(id=game["id"]).exists()
    _, removed = app.news()
    assert removed == ([{"id": game["id"], "by": None}] if could_see else [])
    refused(ask(staying, leaving), 404, "not_found")


def test_a_player_who_is_being_erased_cannot_be_challenged_or_joined(ada, bob, monkeypatch):
    game = challenge(ada, bob)
    monkeypatch.setattr(erasure, "finish", lambda player: None)
    ok(ada.delete("/players/me"), 204)
    refused(bob.join(game), 404, "not_found")
    refused(ask(bob, ada), 404, "not_found")
    assert bob.results("/opponents") == []


def test_an_accepted_challenge_keeps_no_id_of_a_player_who_is_erased(ada, bob):
    ada.headers["Idempotency-Key"] = "k"
    game = ok(bob.join(challenge(ada, bob)))
    ok(bob.delete("/players/me"), 204)
    assert ada.read(game)["ending"] == "resignation"
    assert bob.me["id"] not in str(Game.objects.values().get(id=game["id"]))


def test_the_admin_shows_whom_it_challenges(ada, bob, admin_client):
    game = challenge(ada, bob)
    link = f'href="{url(Player, bob.me["id"], "change")}"><bdi>Bob</bdi>'
    waiting = admin_client.get(url(Game), {"status__exact": "waiting", "player": bob.me["id"]})
    for page in (waiting.text, admin_client.get(url(Game, game["id"], "change")).text):
        assert re.search(f"{link}.*</a> \\(challenged\\)", page)
        assert game["remote"]["invite"] not in page
