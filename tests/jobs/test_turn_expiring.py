"""`turn.expiring` is sent once, when a quarter of a long clock is left, and only if it is true."""

from datetime import timedelta
from functools import partial
from uuid import UUID

import pytest
from django.utils import timezone

from games.jobs import heartbeat, webhooks
from games.models import Event, Game, Heartbeat
from games.web.metrics import _webhook_age
from tests.client import at_once, ok
from tests.receiver import SECRET, drain

HOUR = 3600


@pytest.fixture(autouse=True)
def warnings(receiver, settings, travel, monkeypatch):
    """Sends what is due from a new sender, as after a restart, and gives the warnings' data."""
    settings.WEBHOOK_URL, settings.WEBHOOK_SECRETS = receiver.url, [SECRET]
    # The receiver refuses a signature from another time, so its clock travels too.
    monkeypatch.setattr("standardwebhooks.webhooks.datetime", timezone.datetime)

    def send_due():
        receiver.events.clear()
        drain(webhooks.Sender())
        return [event["data"] for event in receiver.events if event["type"] == "turn.expiring"]

    return send_due


def test_it_is_sent_once_when_a_quarter_is_left(ada, bob, warnings, travel):
    game = ada.host(bob, 0, 4, 8, turn_seconds=HOUR)
    travel(minutes=44)
    assert (warnings(), _webhook_age()) == ([], 0)
    travel(minutes=2)
    assert warnings() == [
        {
            "player_id": bob.me["id"],
            "account_id": None,
            "account_provider": None,
            "game_id": game["id"],
            "version": game["version"],
            "variant": "classic",
            "opponent_name": "Ada",
            "deadline": game["remote"]["deadline"],
            "outcome": None,
            "ending": None,
            "rating_change": None,
            "reason": None,
            "superseded": False,
            "devices": [],
        }
    ]
    travel(minutes=10)
    assert warnings() == []


def test_each_turn_has_its_own_even_on_the_longest_clock(ada, bob, warnings, travel):
    game, x, o = ada.meet(bob, turn_seconds=7 * 24 * HOUR)
    for square, player in enumerate([x, o]):
        travel(days=5)
        assert warnings() == []
        travel(days=1)
        assert [data["player_id"] for data in warnings()] == [player.me["id"]]
        player.play(game, square)


def test_a_shorter_clock_or_one_that_has_not_started_has_none(ada, bob, warnings, travel):
    ada.host(bob, 0, 4, turn_seconds=HOUR - 1)
    ada.host(bob, 0, turn_seconds=HOUR)
    travel(minutes=50)
    assert warnings() == []


@pytest.mark.parametrize("end", ["move", "resign", "erase", "delete", "time out"])
def test_none_is_sent_for_a_turn_that_is_over(ada, bob, warnings, travel, end):
    game = ada.host(bob, 0, 4, turn_seconds=HOUR)
    travel(minutes=46)
    ways_to_end = {
        "move": lambda: ada.play(game, 8),
        "resign": lambda: ok(bob.change(game, "resign")),
        "erase": lambda: ok(bob.delete("/players/me"), 204),
        "delete": Game.objects.all().delete,
        "time out": lambda: travel(minutes=15),
    }
    ways_to_end[end]()
    assert warnings() == []
    assert Event.objects.count() == (1 if end == "move" else 0)  # The next turn has its own.


def test_the_outbox_holds_one_for_each_running_clock(ada, bob, warnings):
    ada.host(bob, 0, 4, 8, 1, 7)
    warnings()
    assert [(event.type, event.version) for event in Event.objects.all()] == [("turn.expiring", 6)]


def test_a_retry_stops_when_the_turn_ends(ada, bob, warnings, receiver, travel):
    game = ada.host(bob, 0, 4, turn_seconds=HOUR)
    travel(minutes=46)
    receiver.status = 500
    for _ in range(2):
        assert len(warnings()) == 1
        travel(seconds=10)
    ada.play(game, 8)
    assert warnings() == []


@pytest.mark.parametrize("minutes", [30, -30])
def test_it_follows_a_clock_that_an_operator_moves(ada, bob, warnings, travel, minutes):
    def move_clock(minutes):
        game = Game.objects.get()
        game.deadline += timedelta(minutes=minutes)
        game.save()

    ada.host(bob, 0, 4, turn_seconds=HOUR)
    move_clock(minutes)
    travel(minutes=44 + minutes)
    assert warnings() == []
    travel(minutes=2)
    assert len(warnings()) == 1
    move_clock(20)
    travel(minutes=25)
    assert warnings() == []


def test_it_goes_with_a_seat_that_an_operator_hands_over(ada, bob, guest, warnings, travel):
    ada.host(bob, 0, 4, 8, turn_seconds=HOUR)
    game, cy = Game.objects.get(), guest()
    game.guest_id = UUID(cy.me["id"])
    game.save()
    travel(minutes=46)
    assert [data["player_id"] for data in warnings()] == [cy.me["id"]]


@pytest.mark.parametrize("is_extended_first", [True, False])
def test_an_outage_puts_it_off(ada, bob, warnings, travel, is_extended_first):
    heartbeat.beat()
    game = ada.host(bob, 0, 4, turn_seconds=HOUR)
    travel(minutes=50)
    heartbeat.beat()
    if is_extended_first:
        ada.read(game)
    assert warnings() == []
    extended = ada.read(game)
    travel(minutes=46)
    Heartbeat.objects.update(beat_at=timezone.now())  # The server has been up all that time.
    (data,) = warnings()
    assert (data["version"], data["deadline"]) == (4, extended["remote"]["deadline"])


@pytest.mark.django_db(transaction=True)
def test_racing_senders_send_it_once(ada, bob, receiver, travel):
    games = [ada.host(bob, 0, 4, turn_seconds=HOUR) for _ in range(5)]
    travel(minutes=46)
    at_once(*(partial(drain, webhooks.Sender()) for _ in range(4)))
    warned_of = [
        one["data"]["game_id"] for one in receiver.events if one["type"] == "turn.expiring"
    ]
    assert sorted(warned_of) == sorted(game["id"] for game in games)
