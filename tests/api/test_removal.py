"""Removing a game never takes from the other player a game that has begun."""

import re

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Event, Game, Player, Round, StaleGame
from tests.client import X_WINS, codes, ok, refused
from tests.follower import Follower
from tests.steps import block, challenge, delete, report

IDS_AND_TIMES = re.compile(r"[\da-f-]{36}|\d{4}-[\dT:-]+Z")


@pytest.fixture(params=["the owner", "the guest"])
def sides(request, ada, bob):
    """Whoever removes the game that Ada hosts, and then the other player."""
    return (ada, bob) if request.param == "the owner" else (bob, ada)


def test_a_game_that_waits_is_deleted_for_both(ada, bob):
    ada.host(bob, *X_WINS)
    for game in (ada.create(mode="remote"), ada.match(), challenge(ada, bob)):
        ok(delete(ada, game), 204)
    ok(delete(bob, challenge(ada, bob)), 204)
    assert Game.objects.get().finished


@pytest.mark.parametrize("squares", [(), (0,), (0, 4)])
def test_a_round_in_progress_must_end_first(ada, bob, sides, squares):
    remover, _ = sides
    game = remover.read(ada.host(bob, *squares))
    assert refused(delete(remover, game), 409, "game_has_history")["game"] == game
    assert remover.read(game) == game


def test_a_challenge_cannot_be_withdrawn_or_declined_once_it_is_accepted(ada, bob, sides):
    ada.host(bob, *X_WINS)
    game = ok(bob.join(challenge(ada, bob)))
    refused(delete(sides[0], game), 409, "game_has_history")


def test_a_removed_game_is_gone_for_the_caller(ada, bob, sides):
    remover, _ = sides
    invite = ada.create(mode="remote")
    game = ok(bob.join(invite))
    ok(ada.change(game, "resign"))
    app = Follower(remover)
    ok(delete(remover, game), 204)

    path = f"/games/{game['id']}"
    for answer in [
        remover.get(path),
        remover.wait(game),
        remover.get(f"{path}/hint"),
        remover.delete(path),
        remover.join(invite),
        *(remover.change(game, one) for one in ("restart", "resign", "abort", "cancel-rematch")),
    ]:
        assert refused(answer, 404, "not_found")["game"] is None
    assert app.news() == ([], [{"id": game["id"], "by": "you"}])
    assert Follower(remover).games == {}
    assert remover.results("/games") == ok(remover.get("/inbox?others=true"))["others"] == []


def test_rounds_scores_ratings_and_opponents_stay_for_both(ada, bob):
    game, _, _ = ada.meet(bob, *X_WINS)
    of_game = [f"/rounds?game_id={game['id']}", f"/games/{game['id']}/rounds/1"]
    paths = ["/rounds", "/scores", "/ratings", "/opponents", *of_game]

    def records():
        return [ok(player.get(path)) for player in (ada, bob) for path in paths]

    before = records()
    for player in (ada, bob):
        ok(delete(player, game), 204)
        assert records() == before
    ok(report(ada, bob, game_id=game["id"]), 204)
    challenge(ada, bob)


def test_the_other_player_notices_nothing_and_can_report_it(ada, bob, sides, settings):
    remover, other = sides
    game = other.read(ok(remover.change(ada.host(bob), "abort")))
    app = Follower(other)
    cursor = app.cursor
    settings.WEBHOOK_URL = "http://127.0.0.1/"
    ok(delete(remover, game), 204)

    assert (app.news(), app.cursor, Event.objects.count()) == (([], []), cursor, 0)
    assert other.results("/games") == [game]
    assert refused(other.change(game, "restart"), 409, "opponent_left")["game"] == game
    ok(report(other, remover, game_id=game["id"]), 204)


@pytest.mark.parametrize("offerer", ["nobody", "ada", "bob"])
def test_to_the_other_player_it_looks_just_like_a_block(guest, settings, offerer):
    settings.WEBHOOK_URL = "http://127.0.0.1/"

    def all_that_ada_sees(what_bob_does):
        ada, bob = guest(name="Ada"), guest(name="Bob")
        invite = ada.create(mode="remote")
        game = ok(ada.change(ok(bob.join(invite)), "abort"))
        if offerer != "nobody":
            ok((ada if offerer == "ada" else bob).change(game, "restart"))
        app = Follower(ada)
        Event.objects.all().delete()
        what_bob_does(ada, bob, game)
        assert ada.read(game)["remote"]["rematch_offered_by"] is None
        seen = [app.news(), ada.change(game, "restart").text, Event.objects.count()]
        seen.append(guest().join(invite).text)
        # Whether the game is then deleted must not show either.
        ok(delete(ada, game), 204)
        seen.append(codes(report(ada, bob, game_id=game["id"])))
        seen.append(ada.get("/rounds", params={"game_id": game["id"]}).text)
        seen.append(guest().join(invite).text)
        return IDS_AND_TIMES.sub("", str(seen))

    after_removal = all_that_ada_sees(lambda ada, bob, game: ok(delete(bob, game), 204))
    assert after_removal == all_that_ada_sees(lambda ada, bob, game: block(bob, ada))
    assert ("rematch_withdrawn" in after_removal) == (offerer != "nobody")


def test_withdrawing_an_offer_still_tells_the_remover_that_they_removed_it(ada, bob):
    game = ok(bob.change(ada.host(bob, *X_WINS), "restart"))
    app = Follower(ada)
    ok(delete(ada, game), 204)
    assert app.news() == ([], [{"id": game["id"], "by": "you"}])
    assert ok(ada.get("/inbox"))["games"] == []


def test_a_game_of_your_own_is_removed_and_keeps_its_rounds(ada):
    won = ada.win()
    restarted = ok(ada.change(ada.play(ada.create(mode="local"), *X_WINS), "restart"))
    for game in (won, restarted, ada.play(ada.create(), 0)):
        ok(delete(ada, game), 204)
        refused(ada.change(game, "restart"), 404, "not_found")
    assert (ada.results("/games"), len(ada.results("/rounds")), ada.tally()) == ([], 2, (1, 0, 0))
    assert Game.objects.count() == 2


@pytest.mark.parametrize("has_a_round", [False, True])
@pytest.mark.parametrize("steps", ["remove remove", "remove erase", "erase remove"])
def test_a_game_that_nobody_has_is_deleted_unless_it_has_a_round(ada, bob, steps, has_a_round):
    game = ok(ada.change(ada.host(bob), "resign" if has_a_round else "abort"))
    for player, step in zip((ada, bob), steps.split(), strict=True):
        assert Game.objects.exists()
        ok(delete(player, game) if step == "remove" else player.delete("/players/me"), 204)
    assert Game.objects.count() == Round.objects.count() == has_a_round


def test_an_erasure_does_not_bring_a_removed_game_back(ada, bob, sides):
    remover, other = sides
    ok(delete(remover, ada.host(bob, *X_WINS)), 204)
    app = Follower(remover)
    ok(other.delete("/players/me"), 204)
    assert (app.news(), remover.results("/games")) == (([], []), [])
    ok(remover.delete("/players/me"), 204)
    assert not Game.objects.exists()


def test_a_copy_from_before_the_removal_cannot_be_saved(ada, bob):
    game = ada.host(bob, *X_WINS)
    for_offer, for_removal = Game.objects.get(), Game.objects.get()
    ok(delete(bob, game), 204)
    player = Player.objects.get(id=ada.me["id"])
    for_offer.offer_rematch(player)
    for_removal.remove_for(player)
    for stale in (for_offer, for_removal):
        with pytest.raises(StaleGame):
            stale.save()


def test_an_operator_cannot_leave_a_round_running_that_one_player_cannot_see(ada, bob):
    game = ada.host(bob)
    with pytest.raises(ValidationError, match="round has ended"):
        Game.objects.get().remove_for(Player.objects.get(id=bob.me["id"]))
    ok(delete(bob, ok(bob.change(game, "resign"))), 204)
    removed = Game.objects.get()
    removed.begin_next_round()
    with pytest.raises(ValidationError, match="needs both players"):
        removed.save()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL scans a small table")
@pytest.mark.parametrize("path", ["/games", "/changes"])
def test_a_list_reads_no_removed_game(ada, path):
    with CaptureQueriesContext(connection) as captured:
        ok(ada.get(path))
    explain = connection.cursor().execute
    plans = str([explain(f"EXPLAIN QUERY PLAN {one['sql']}").fetchall() for one in captured])
    for seat in ("owner", "guest"):
        assert f"({seat}_id=? AND removed_by_{seat}=?)" in plans
