"""The jobs delete what has expired, and leave history to `prune`."""

import re

import pytest
from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client as Browser
from django.test.utils import CaptureQueriesContext

from games.jobs import cleanup
from games.models import (
    AbortCharge,
    ChallengeCharge,
    Game,
    IdempotencyKey,
    LinkCode,
    Player,
    Round,
    Score,
)
from tests.client import X_WINS, ok
from tests.follower import Follower
from tests.steps import challenge, keyed

SIGN_INS = [AccessLog, AccessFailureLog, AccessAttempt]
EXPIRING = [LinkCode, AbortCharge, ChallengeCharge, Session, IdempotencyKey, *SIGN_INS]


def test_a_game_that_has_stopped_waiting_is_removed_in_nobodys_name(ada, bob, travel):
    ada.host(bob, *X_WINS)
    search, invite, asked = ada.match(), ada.create(mode="remote"), challenge(ada, bob)
    slow_search = ada.match(turn_seconds=172_800, wait_seconds=172_800)
    adas_app, bobs_app = Follower(ada), Follower(bob)

    def removed_after(**span):
        travel(**span)
        cleanup.delete_expired_games()
        return {one["id"]: one["by"] for one in adas_app.news()[1]}

    assert removed_after(seconds=50) == {}
    assert removed_after(seconds=11) == {search["id"]: None}
    assert removed_after(hours=24) == {invite["id"]: None, asked["id"]: None}
    assert bobs_app.news() == ([], [{"id": asked["id"], "by": None}])
    assert ada.read(slow_search)["status"] == "waiting"


def test_each_kind_of_row_goes_at_its_time_and_history_stays(ada, bob, admin_user, travel):
    game, _, _ = ada.meet(bob)
    ok(ada.change(game, "abort"))
    ok(keyed(ada, f"/games/{game['id']}/restart"))
    ok(ada.post("/link-codes"), 201)
    ada.win()
    for password in ("password", "wrong"):
        Browser().post("/admin/login/", {"username": admin_user.username, "password": password})

    def left_after(**span):
        travel(**span)
        cleanup.delete_expired_rows()
        cleanup.delete_expired_games()
        return [model for model in EXPIRING if model.objects.exists()]

    assert left_after(minutes=9) == EXPIRING
    assert left_after(hours=23) == EXPIRING[1:]
    assert left_after(hours=1) == [Session, IdempotencyKey, *SIGN_INS]
    assert left_after(days=28) == [IdempotencyKey, *SIGN_INS]
    assert left_after(days=60) == SIGN_INS
    assert left_after(days=1) == []
    assert [model.objects.count() for model in (Player, Game, Round, Score)] == [2, 2, 1, 1]


def test_a_backlog_goes_in_small_steps(ada, travel, monkeypatch):
    monkeypatch.setattr(cleanup, "GAMES_BATCH", 2)
    monkeypatch.setattr(cleanup, "ROWS_BATCH", 2)
    for key in "abc":
        ok(keyed(ada, "/games", key, mode="remote"), 201)
    travel(days=31)
    for job, model in [
        (cleanup.delete_expired_games, Game),
        (cleanup.delete_expired_rows, IdempotencyKey),
    ]:
        assert [(job(), model.objects.count()) for _ in range(2)] == [(True, 1), (False, 0)]


def test_a_backlog_does_not_delay_a_search_that_has_just_lapsed(ada, travel, monkeypatch):
    monkeypatch.setattr(cleanup, "GAMES_BATCH", 1)
    ada.create(mode="remote")
    travel(days=2)
    ada.match()
    travel(seconds=61)
    cleanup.delete_expired_games()
    assert not Game.objects.get().matched


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL scans a small table")
def test_only_waiting_games_are_read(ada, travel):
    ada.match()
    travel(seconds=61)
    with CaptureQueriesContext(connection) as captured:
        cleanup.delete_expired_games()
    explain = connection.cursor().execute
    plans = str([explain(f"EXPLAIN QUERY PLAN {one['sql']}").fetchall() for one in captured])
    assert (
        re.findall(r"SCAN games_game[\w ]*", plans)
        == ["SCAN games_game USING INDEX game_expiry"] * 2
    )
