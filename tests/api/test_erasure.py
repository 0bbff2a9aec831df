"""An erasure that is cut off has taken the player's identity, and is finished without them."""

import pytest
from django.core import serializers
from django.core.management import call_command

from games import players
from games.engine.variants import VARIANTS
from games.models import (
    Account,
    Block,
    DataEntry,
    Event,
    Game,
    Player,
    Rating,
    Report,
    Round,
    Safeguard,
    Score,
    Token,
    prepared,
)
from games.players import erasure
from noughts_api.outages import DatabaseLocked
from tests.client import X_WINS, eventually, ok, refused
from tests.steps import block, put, suspend


@pytest.fixture
def cut_off(ada, bob, settings, monkeypatch):
    """Ada asks to be erased, and the database goes away after the first transaction.

    Returns a game of hers whose invite was still open.
    """

    def fail(player):
        raise DatabaseLocked

    settings.WEBHOOK_URL = "http://127.0.0.1/"
    identity = players.Identity("account-of-ada", ["issuer"])
    players.link_account(player=Player.objects.get(name="Ada"), identity=identity)
    ok(put(ada, "name", "Ada"))
    ada.win()
    ada.meet(bob, *X_WINS)
    ada.host(bob, 0, 4)
    ada.match()
    Rating.objects.update(ranked=True)
    ok(bob.put(f"/blocks/{ada.me['id']}"), 204)
    ok(bob.post("/reports", json={"player_id": ada.me["id"], "reason": "name"}), 204)
    invited = ada.create(mode="remote")
    with monkeypatch.context() as patch:
        patch.setattr(erasure, "_erase_some", fail)
        ok(ada.delete("/players/me"), 204)
    return invited


def test_the_first_transaction_takes_all_that_says_who_they_were(ada, bob, guest, cut_off):
    refused(ada.get("/scores"), 401, "unauthenticated")
    rows = [row for model in (Player, Account, Block, Report) for row in model.objects.all()]
    assert '"ada"' not in serializers.serialize("json", rows).lower()
    assert "account-of-ada" not in serializers.serialize("json", rows)
    assert not Token.objects.filter(player=ada.me["id"]).exists()
    assert not DataEntry.objects.exists()
    assert Event.objects.get(type="player.erased").account_id == "account-of-ada"

    assert [row["player"]["id"] for row in bob.results("/leaderboards/classic")] == [bob.me["id"]]
    assert guest().match()["status"] == "waiting"
    refused(guest().join(cut_off), 404, "not_found")
    refused(guest().put(f"/blocks/{ada.me['id']}"), 404, "not_found")


def by_job():
    while erasure.continue_unfinished():
        pass


@pytest.mark.parametrize("finish", [by_job, lambda: call_command("prune")])
def test_the_rest_is_finished_without_being_asked(bob, cut_off, travel, finish):
    travel(seconds=3)
    finish()
    assert [player.name for player in Player.objects.all()] == ["Bob"]
    assert (Game.objects.count(), Round.objects.count()) == (2, 2)
    assert bob.results("/rounds")[0]["ending"] == "resignation"
    assert Event.objects.filter(type="player.erased").count() == 1


def test_it_is_finished_after_a_crash_and_a_restart(installation):
    server = installation.serve("serve", "--workers", "1")
    server.guest().win()
    server.kill()
    crash = "erasure._erase_some = lambda player: os._exit(9)"
    erase = "erasure.delete(player=Player.objects.get())"
    script = f"import os; from games.players import erasure; {crash}; {erase}"
    assert installation.run("shell", "-c", script).returncode == 9
    with installation.database() as database:
        assert database.execute("SELECT id FROM games_round").fetchall()
        installation.serve("serve", "--workers", "1")
        eventually(lambda: not database.execute("SELECT id FROM games_player").fetchall())
        assert not database.execute("SELECT id FROM games_round").fetchall()


def test_an_opponents_scores_are_locked_in_the_order_that_a_reset_locks_them(ada, bob, monkeypatch):
    for variant in [*VARIANTS] * 2:
        ada.host(bob, variant=variant)
    locked = []
    lock_or_create = prepared.lock_or_create

    def record_and_lock(model, **key):
        if model is Score:
            locked.append(key["variant"])
        return lock_or_create(model, **key)

    monkeypatch.setattr(prepared, "lock_or_create", record_and_lock)
    ok(ada.delete("/players/me"), 204)
    assert locked
    assert locked == sorted(locked)


def test_only_the_erasure_and_a_suspension_stay_among_the_safeguards(ada, bob):
    player = Player.objects.get(id=ada.me["id"])
    players.link_account(player=player, identity=players.Identity("sub", ["issuer"]))
    players.sign_in(identity=players.Identity("sub", ["issuer"]))
    block(ada, bob)
    block(bob, ada)
    players.clear_name(player=player, name="Ada")
    suspend(ada)
    assert Safeguard.objects.count() == 6
    ok(ada.delete("/players/me"), 204)
    left = Safeguard.objects.order_by("kind").values_list("kind", "holder", "subject")
    assert list(left) == [("erasure", ada.me["id"], ""), ("suspension", ada.me["id"], "")]
