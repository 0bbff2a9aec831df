"""The outbox and its sender, in this process, against a real receiver."""

import ssl
from datetime import timedelta
from email.utils import format_datetime
from functools import partial
from itertools import pairwise

import pytest
import yaml
from django.core.management import call_command
from django.utils import timezone
from standardwebhooks.webhooks import Webhook

from games.jobs import timeouts, webhooks
from games.lobby import matching
from games.models import Event, EventType, Game, Player, Round
from games.models.saving import results
from tests.client import DRAW, X_WINS, at_once, eventually, ok, refused
from tests.receiver import SECRET, drain, payloads
from tests.servers import ROOT, free_port
from tests.steps import challenge, describe, new_device, put


@pytest.fixture(autouse=True)
def send(receiver, settings):
    """Sends what is due, and gives what arrived."""
    settings.WEBHOOK_URL, settings.WEBHOOK_SECRETS = receiver.url, [SECRET]
    sender = webhooks.Sender()

    def send_due():
        receiver.events.clear()
        drain(sender)
        return receiver.events

    return send_due


def test_an_event_in_full(ada, bob, send):
    game = ada.host(bob, 0, 4)
    event = max(send(), key=lambda event: event["data"]["version"])
    assert event["data"] == {
        "player_id": ada.me["id"],
        "account_id": None,
        "game_id": game["id"],
        "version": 3,
        "opponent_name": "Bob",
        "deadline": game["remote"]["deadline"],
        "outcome": None,
        "account_provider": None,
        "variant": "classic",
        "ending": None,
        "rating_change": None,
        "reason": None,
        "superseded": False,
        "devices": [],
    }
    assert event["type"] == "turn.started"
    assert game["updated_at"] <= event["timestamp"] < game["remote"]["deadline"]
    assert (Event.objects.exclude(type="turn.expiring").count(), send()) == (0, [])


def test_devices_are_read_at_each_try(ada, bob, connect, send, receiver, travel):
    def tried():
        travel(minutes=1)
        (event,) = send()
        return event["data"]["devices"]

    phone, tablet, laptop = (new_device(ada, connect()) for _ in range(3))
    devices = []
    for device, push_token, language in [(phone, "p", "fr"), (tablet, "t", ""), (laptop, "l", "")]:
        token_id = ok(describe(device, push_token=push_token, language=language))["id"]
        devices.insert(0, {"token_id": token_id, "push_token": push_token, "language": language})
    ok(put(ada, "k", "private"))
    receiver.status = 503
    ada.host(bob)
    assert tried() == devices
    assert "private" not in str(receiver.events)
    ok(phone.delete("/tokens/current"), 204)
    assert tried() == devices[:2]
    ok(describe(bob, push_token="t"))
    assert tried() == devices[:1]

    receiver.status = 204
    ok(ada.delete("/players/me"), 204)
    told = {event["type"]: event["data"]["devices"] for event in send()}
    assert (told["player.erased"], told["round.ended"][0]["push_token"]) == ([], "t")


def test_every_type_of_event_is_as_the_schema_says(ada, bob, send):
    def check(value, shape):
        if "$ref" in shape:
            shape = types[shape["$ref"].rpartition("/")[2]]
        if isinstance(value, dict):
            assert sorted(value) == sorted(shape["properties"]) == sorted(shape["required"])
            for name, inner in value.items():
                check(inner, shape["properties"][name])
        elif isinstance(value, list):
            for inner in value:
                check(inner, shape["items"])
        elif value is None:
            assert shape["nullable"]
        else:
            assert type(value) is {"string": str, "integer": int, "boolean": bool}[shape["type"]]

    document = yaml.load((ROOT / "docs" / "openapi.yaml").read_text(), yaml.CSafeLoader)
    types = document["components"]["schemas"]
    ok(describe(ada, push_token="p"))
    game, *_ = ada.meet(bob, *X_WINS)
    ok(ada.change(game, "restart"))
    ok(bob.change(game, "cancel-rematch"))
    ok(bob.delete(f"/games/{challenge(ada, bob)['id']}"), 204)
    ada.host(bob, mark="O")
    ada.host(bob, 0, 4, turn_seconds=3600)
    # `turn.expiring` is not due for a long while, so it is read as it would be sent.
    events = [*send(), *payloads(Event.objects.all()).values()]
    ok(bob.delete("/players/me"), 204)
    events += send()
    assert {event["type"] for event in events} == set(EventType.values)
    for event in events:
        event.pop("id", None)  # The test's receiver adds this.
        check(event, types["WebhookEvent"])


def test_who_is_told_of_each_change(ada, bob, send, travel):
    def told():
        names = {ada.me["id"]: "ada", bob.me["id"]: "bob"}
        facts = ((names[e["data"]["player_id"]], e["data"]["outcome"] or e["type"]) for e in send())
        return sorted(" ".join(fact) for fact in facts)

    game = ada.host(bob)
    assert told() == ["ada turn.started"]
    for player, action, expected in [
        (bob, "abort", ["ada aborted", "bob aborted"]),
        (ada, "restart", ["bob rematch.offered"]),
        (ada, "restart", []),
        (bob, "cancel-rematch", ["ada rematch.declined"]),
        (bob, "restart", ["ada rematch.offered"]),
        (bob, "cancel-rematch", []),
        (bob, "restart", ["ada rematch.offered"]),
        (ada, "restart", ["bob turn.started"]),
        (ada, "resign", ["ada loss", "bob win"]),
    ]:
        ok(player.change(game, action))
        assert told() == expected
    ada.host(bob, *DRAW)
    assert told() == ["ada draw", *["ada turn.started"] * 5, "bob draw", *["bob turn.started"] * 4]
    bob.host(ada, 0, 4, turn_seconds=5)
    send()
    travel(seconds=7)
    assert (timeouts.commit_due(), told()) == (1, ["ada win", "bob loss"])


def summary(events):
    return sorted((one["type"], one["data"]["player_id"]) for one in events)


def test_whoever_waited_is_told_that_the_game_has_started(ada, bob, send):
    ada.host(bob, mark="O")
    assert summary(send()) == [("game.started", ada.me["id"]), ("turn.started", bob.me["id"])]


@pytest.mark.parametrize("mark", "XO")
def test_a_pairing_tells_whoever_waited_once(ada, bob, send, monkeypatch, mark):
    monkeypatch.setattr(matching.secrets, "choice", lambda marks: mark)
    ada.meet(bob)
    told = [kind for kind, player_id in summary(send()) if player_id == ada.me["id"]]
    assert told == [{"X": "turn.started", "O": "game.started"}[mark]]


def test_only_a_players_deletion_of_a_shared_game_is_told(ada, bob, send):
    finished = ada.host(bob, *X_WINS)
    ada.host(bob)
    game = challenge(ada, bob)
    send()
    for one in (game, finished, ada.create(mode="remote"), ada.match(), ada.create()):
        ok(ada.delete(f"/games/{one['id']}"), 204)
    Game.objects.all().delete()
    (event,) = send()
    assert summary([event]) == [("game.removed", bob.me["id"])]
    facts = [event["data"][name] for name in ("game_id", "opponent_name", "superseded")]
    assert facts == [game["id"], "Ada", False]


@pytest.mark.parametrize("reason", ["declined", "withdrawn", None])
def test_a_removal_gives_its_reason(ada, bob, send, reason):
    finished = ada.host(bob, *X_WINS)
    game = challenge(ada, bob)
    assert {event["data"]["reason"] for event in send()} == {None}
    if reason is None:
        Game.objects.get(id=finished["id"]).delete(by=Player.objects.get(id=ada.me["id"]))
    else:
        ok((bob if reason == "declined" else ada).delete(f"/games/{game['id']}"), 204)
    assert [(one["type"], one["data"]["reason"]) for one in send()] == [("game.removed", reason)]


def test_an_offer_that_a_block_withdraws_is_not_declined(ada, bob, send):
    ok(ada.change(ada.host(bob, *X_WINS), "restart"))
    send()
    ok(bob.put(f"/blocks/{ada.me['id']}"), 204)
    assert send() == []


def test_nothing_is_stored_for_other_modes_or_without_the_url(ada, bob, settings):
    ada.win()
    ada.play(ada.create(mode="local"), *X_WINS)
    settings.WEBHOOK_URL = ""
    ada.host(bob, *X_WINS)
    assert not Event.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_change_and_its_event_are_one_transaction(ada, bob, send, monkeypatch):
    game, store = ada.host(bob), Event.save
    send()
    monkeypatch.setattr(Event, "save", lambda event: store(event) or 1 / 0)
    refused(ada.change(game, "moves", square=0), 500, "internal_error")
    assert (ada.read(game), send()) == (game, [])


@pytest.mark.django_db(transaction=True)
def test_racing_senders_send_each_event_once(ada, bob, receiver):
    for _ in range(5):
        ada.host(bob, *X_WINS)
    at_once(*(partial(drain, webhooks.Sender()) for _ in range(4)))
    assert len(receiver.events) == len({event["id"] for event in receiver.events}) == 35


@pytest.mark.parametrize("status", [302, 404, 410, 500])
def test_a_failure_is_retried_with_its_id_and_shown(
    ada, bob, send, receiver, travel, admin_client, status
):
    ada.host(bob)
    assert "turn.started" not in admin_client.get("/admin/games/event/").text.lower()
    receiver.status = status
    (first,) = send()
    assert f"HTTP {status}" in admin_client.get("/admin/games/event/").text
    assert send() == []
    travel(seconds=4)
    receiver.status = 200
    assert (send(), Event.objects.count()) == ([first], 0)


def test_retries_slow_down_and_stop_after_a_day(ada, bob, send, settings, travel):
    settings.WEBHOOK_URL = f"http://127.0.0.1:{free_port()}/"
    ada.host(bob)
    pauses = []
    while (send(), event := Event.objects.first())[1]:
        assert event.last_error.startswith("ConnectError")
        pauses.append(round((event.next_try_at - timezone.now()).total_seconds(), -1))
        travel(seconds=pauses[-1] + 10)
    assert all(earlier <= later for earlier, later in pairwise(pauses))
    assert timedelta(days=1) <= timedelta(seconds=sum(pauses)) < timedelta(hours=29)


def test_a_silent_receiver_times_out_and_old_events_go_unsent(
    ada, bob, send, receiver, travel, monkeypatch
):
    monkeypatch.setattr(webhooks, "TIMEOUT_SECONDS", 0.1)
    receiver.awake.clear()
    ada.host(bob)
    send()
    assert Event.objects.get().last_error == "No answer in 0.1 s"
    travel(days=3)
    assert (send(), Event.objects.count()) == ([], 0)


def test_erasure_takes_a_players_events_and_their_name_from_the_others(ada, bob, send):
    ada.host(bob, 0, 4)
    ok(ada.delete("/players/me"), 204)
    data = [event["data"] for event in send() if event["type"] != "player.erased"]
    assert {(one["player_id"], one["opponent_name"]) for one in data} == {(bob.me["id"], None)}
    assert {one["outcome"] for one in data} == {None, "win"}


def test_a_slow_post_holds_up_no_other(ada, bob, receiver):
    receiver.awake.clear()
    sender = webhooks.Sender()
    for games in (1, 2):
        ada.host(bob)
        eventually(lambda count=games: sender.send_due() and len(receiver.events) == count, 5)
    receiver.awake.set()
    drain(sender)
    assert not Event.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_two_erasures_that_share_events_do_not_deadlock(guest):
    for _ in range(4):
        game = (ada := guest()).host(bob := guest())
        ok(ada.change(game, "abort"))
        ok(ada.delete(f"/games/{game['id']}"), 204)
        answers = at_once(*(partial(who.delete, "/players/me") for who in (ada, bob)))
        assert [answer.status_code for answer in answers] == [204, 204]


def test_a_game_that_cannot_be_ended_holds_up_no_other_timeout(
    ada, bob, guest, travel, monkeypatch
):
    stuck, count = ada.host(bob, 0, 4, turn_seconds=5), results.count
    guest().host(guest(), 0, 4)
    monkeypatch.setattr(
        results, "count", lambda game: 1 / 0 if str(game.id) == stuck["id"] else count(game)
    )
    travel(days=2)
    with pytest.raises(ZeroDivisionError):
        timeouts.commit_due()
    assert Round.objects.count() == 1


def test_the_end_of_a_round_says_what_was_lost_and_how(ada, bob, send, travel):
    game, x, o = ada.meet(bob, 0, 4, variant="gomoku")
    travel(seconds=32)
    ok(x.change(game, "restart"))
    ok(o.change(game, "restart"))
    ends = {e["data"]["player_id"]: e["data"] for e in send() if e["type"] == "round.ended"}
    facts = ("variant", "outcome", "ending", "rating_change", "superseded")
    assert [ends[x.me["id"]][name] for name in facts] == ["gomoku", "loss", "timeout", -16, False]
    assert ends[o.me["id"]]["rating_change"] == 16


def test_a_turn_or_an_offer_that_is_over_is_superseded(ada, bob, send, travel):
    def live():
        return sorted(
            (e["type"], e["data"]["version"]) for e in send() if not e["data"]["superseded"]
        )

    game = ada.host(bob, *X_WINS)
    for action in ("restart", "cancel-rematch", "restart"):
        ok(ada.change(game, action))
    assert live() == [("rematch.offered", 9), ("round.ended", 6), ("round.ended", 6)]
    ok(ada.delete(f"/games/{challenge(ada, bob)['id']}"), 204)
    ada.host(bob, 0, 4, turn_seconds=5)
    travel(seconds=7)
    assert live() == [("game.removed", 1)]


@pytest.mark.parametrize("by", ["player", "operator", "prune"])
def test_an_erasure_is_an_event(ada, bob, send, admin_client, by):
    ada.host(bob)
    usual_keys = send()[0]["data"].keys()
    gone = Player.objects.create(seen_at=timezone.now() - timedelta(days=99))
    account = {"account_id": None, "account_provider": None}
    if by == "player":
        account = {"account_id": "a", "account_provider": "apple"}
        Player.objects.filter(name="Ada").update(**account)
        gone = Player.objects.get(name="Ada")
        ok(ada.delete("/players/me"), 204)
    elif by == "operator":
        admin_client.post(f"/admin/games/player/{gone.id}/delete/", {"post": "yes"})
    else:
        call_command("prune")
    Event.objects.update(failures=1)
    assert "(erased)" in admin_client.get("/admin/games/event/").text
    (data,) = [event["data"] for event in send() if event["type"] == "player.erased"]
    assert data == dict.fromkeys(usual_keys) | account | {
        "player_id": str(gone.id),
        "superseded": False,
        "devices": [],
    }


def test_an_event_is_signed_with_every_secret(ada, bob, send, receiver, settings):
    settings.WEBHOOK_SECRETS = ["whsec_" + "n" * 32, SECRET]
    ada.host(bob)
    send()
    for secret in settings.WEBHOOK_SECRETS:
        assert Webhook(secret).verify(*receiver.signed[0])["type"] == "turn.started"


@pytest.mark.parametrize(
    ("header", "minutes"), [("600", 10), ("date", 30), ("9" * 400, 240), ("soon", 0), ("-5", 0)]
)
def test_retry_after_is_obeyed_up_to_the_longest_pause(ada, bob, send, receiver, header, minutes):
    in_half_an_hour = format_datetime(timezone.now() + timedelta(minutes=30), usegmt=True)
    receiver.status, receiver.retry_after = 429, in_half_an_hour if header == "date" else header
    ada.host(bob)
    send()
    assert round((Event.objects.get().next_try_at - timezone.now()).total_seconds() / 60) == minutes


def test_any_failure_to_send_is_a_failed_try(ada, bob, send, monkeypatch):
    def refuse(*arguments, **options):
        raise ssl.SSLError("tlsv13 alert certificate required")

    monkeypatch.setattr("httpx.AsyncClient.send", refuse)
    ada.host(bob)
    send()
    assert Event.objects.filter(failures=1, last_error__startswith="SSLError").count() == 1


def backlog(player, count):
    hour_ago = timezone.now() - timedelta(hours=1)
    fields = {"type": "round.ended", "player_id": player.me["id"]}
    Event.objects.bulk_create(
        Event(**fields, created_at=hour_ago, next_try_at=hour_ago) for _ in range(count)
    )


def test_the_sender_slows_down_while_nothing_succeeds_and_notices_a_recovery(
    ada, send, receiver, travel, monkeypatch
):
    monkeypatch.setattr(webhooks, "PAUSE_WHEN_DOWN", timedelta(seconds=60))
    backlog(ada, 100)
    receiver.status = 500
    assert 20 <= len(send()) <= 36
    assert send() == []
    travel(seconds=61)
    assert len(send()) == 1
    receiver.status = 204
    travel(seconds=61)
    assert len(send()) == 100


def test_a_new_event_passes_a_backlog(ada, bob, receiver):
    backlog(ada, 100)
    receiver.awake.clear()
    sender = webhooks.Sender()
    eventually(lambda: sender.send_due() and len(receiver.events) == 15)
    ada.host(bob)
    eventually(lambda: sender.send_due() and receiver.events[-1]["type"] == "turn.started", 5)
    receiver.awake.set()
    drain(sender)
