from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from games.management.commands import prune as command
from games.models import Event, Game, Player, Round, Score
from tests.client import ok
from tests.steps import put


def sizes():
    return [model.objects.count() for model in (Player, Game, Round, Score)]


def prune(*arguments):
    """Prune, after a dry run that must foretell it and change nothing. Gives what was removed."""
    before, foretold, done = sizes(), StringIO(), StringIO()
    call_command("prune", "--dry-run", *arguments, stdout=foretold)
    assert sizes() == before
    call_command("prune", *arguments, stdout=done)
    assert foretold.getvalue().replace("Would remove", "Removed") == done.getvalue()
    summary, *lines = done.getvalue().splitlines()
    assert f"{connection.settings_dict['NAME']} holds " in summary
    counts = (line.removeprefix("Removed ").split(": ") for line in lines)
    return {name: int(count) for name, count in counts if count != "0"}


def test_an_invite_goes_after_a_day_and_the_rest_after_thirty(ada, travel):
    ada.create(mode="remote")
    ada.play(ada.create(), 0)
    assert prune() == {}
    travel(days=29)
    assert prune() == {"expired invites": 1}
    travel(days=2)
    assert prune() == {"idle games": 1, "idle guests": 1}
    assert sizes() == [0, 0, 0, 0]


def test_a_guest_with_data_of_their_own_is_kept(ada, bob, travel):
    ok(put(ada, "streak", ""))
    travel(days=31)
    assert prune() == {"idle guests": 1}
    assert Player.objects.get().name == "Ada"


def test_an_abort_is_forgotten_after_a_day(ada, bob, travel):
    ok(ada.change(ada.meet(bob)[0], "abort"))
    assert prune() == {}
    travel(days=1, seconds=1)
    assert prune() == {"old aborts": 1}


def test_a_webhook_event_that_nothing_sends_goes_after_two_days(db, travel):
    Event.objects.create(type="player.erased", account_id="ada")
    travel(hours=47)
    assert prune() == {}
    travel(hours=2)
    assert prune() == {"old webhook events": 1}


def test_a_guest_who_still_calls_is_not_idle(ada, bob, travel):
    travel(days=20)
    ada.tally()
    travel(days=20)
    assert prune() == {"idle guests": 1}
    assert Player.objects.get().name == "Ada"


def test_history_goes_only_when_an_age_is_named(ada, bob, travel):
    ok(ada.change(ada.win(), "restart"))
    travel(days=400)
    bob.win()
    assert prune() == {}
    removed = prune("--history-older-than", "365")
    assert removed == {"rounds": 1, "scores": 1, "idle games": 1, "idle guests": 1}
    assert (sizes(), bob.tally()) == ([1, 1, 1, 1], (1, 0, 0))


def test_a_round_abandoned_on_the_clock_is_scored_not_removed(ada, bob, travel):
    ada.host(bob, 0, 4)
    travel(days=40)
    assert prune() == {}
    assert Round.objects.get().ending == "timeout"


def test_every_batch_is_removed(guest, travel, monkeypatch):
    monkeypatch.setattr(command, "BATCH", 2)
    for _ in range(5):
        guest().create()
    travel(days=31)
    assert prune() == {"idle games": 5, "idle guests": 5}


@pytest.mark.parametrize("age", ["0", "-1", "year", "9" * 12])
def test_a_bad_age_is_refused(age):
    with pytest.raises(CommandError, match="whole number of days"):
        call_command("prune", f"--history-older-than={age}")


def test_expired_codes_go_and_accounts_stay(ada, travel):
    ok(ada.post("/link-codes"), 201)
    Player.objects.update(account_id="ada")
    assert prune() == {}
    travel(days=400)
    assert prune() == {"expired link codes": 1}
