from functools import partial
from threading import Thread
from uuid import uuid4

import pytest

from games.models import Block, Event, Game, Rating, Report
from games.players import blocks, reports
from tests.client import X_WINS, at_once, faults, ok, refused
from tests.receiver import payloads
from tests.spies import queries
from tests.steps import block, check_pairing, report, suspend


def test_blocks_are_listed_with_the_name_at_the_time_and_can_be_repeated(ada, bob, guest):
    block(ada, bob)
    cy = guest(name="Cy")
    block(ada, cy)
    ok(bob.patch("/players/me", json={"name": "A message"}))
    block(ada, bob)
    page = ok(ada.get("/blocks?limit=1"))
    rows = page["results"] + ada.results("/blocks", cursor=page["next_cursor"])
    assert [row["player"] for row in rows] == [
        {"id": cy.me["id"], "name": "Cy"},
        {"id": bob.me["id"], "name": "Bob"},
    ]
    assert (queries(lambda: ada.results("/blocks")), bob.results("/blocks")) == (2, [])
    for _ in "12":
        ok(ada.delete(f"/blocks/{cy.me['id']}"), 204)
    suspend(bob)
    assert [row["player"]["name"] for row in ada.results("/blocks")] == [""]


def test_whom_one_cannot_block_or_report(ada, bob, guest, monkeypatch):
    monkeypatch.setattr(blocks, "MAX_BLOCKS", 1)
    monkeypatch.setattr(reports, "MAX_OPEN_REPORTS", 1)
    for _ in "12":
        block(ada, bob)
        ok(report(ada, bob), 204)
    for other, word in [(ada, "yourself"), (guest(), " 1 ")]:
        assert word in faults(ada.put(f"/blocks/{other.me['id']}"))["player_id"]
        assert word in faults(report(ada, other))["player_id"]
    refused(ada.put(f"/blocks/{uuid4()}"), 404, "not_found")
    refused(report(ada, bob, player_id=str(uuid4())), 404, "not_found")
    bad = report(ada, bob, player_id=7, reason="rude", note="a" * 501)
    assert list(faults(bad)) == ["player_id", "reason", "note"]


def test_a_report_keeps_the_name_and_replaces_only_its_open_twin(ada, bob):
    report(ada, bob, reason="other")
    report(ada, bob, reason="Other", note="<b>")
    bob.patch("/players/me", json={"name": "Rob"})
    report(ada, bob)
    stored = Report.objects.order_by("id").values_list("name", "reason", "note")
    assert list(stored) == [("Bob", "other", "<b>"), ("Rob", "name", "")]


@pytest.mark.parametrize("leaver", [0, 1])
def test_erasing_either_player_erases_blocks_and_their_part_in_reports(ada, bob, leaver):
    block(ada, bob)
    report(ada, bob)
    ok((ada, bob)[leaver].delete("/players/me"), 204)
    assert Block.objects.count() == Report.objects.exclude(reporter=None).count() == 0
    assert Report.objects.count() == (1 if leaver == 0 else 0)


@pytest.mark.parametrize("blocker_hosts", [True, False])
def test_a_block_ends_invites_and_rematches_but_not_a_round(ada, bob, guest, blocker_hosts):
    host, friend = (ada, bob) if blocker_hosts else (bob, ada)
    invite, used, fresh = (host.create(mode="remote") for _ in range(3))
    playing, finished = ok(friend.join(invite)), host.host(friend, *X_WINS)
    ok(guest().join(used))
    ok(friend.change(finished, "restart"))
    block(ada, bob)

    wrong = friend.post("/games/join", json={"invite": "2222-2222-2222"})
    assert friend.join(fresh).json() == friend.join(used).json() == refused(wrong, 404, "not_found")
    assert ok(friend.join(invite))["version"] == playing["version"]
    assert host.play(playing, 0)["turn"] == "O"
    assert host.read(finished)["remote"]["rematch_offered_by"] is None
    for who in (ada, bob):
        refused(who.change(finished, "restart"), 409, "opponent_left")


@pytest.mark.django_db(transaction=True)
def test_an_offer_that_races_a_block_does_not_stand(ada, bob, monkeypatch):
    game = ada.host(bob, *X_WINS)
    save = Game.save
    blocking = Thread(target=at_once, args=[lambda: block(ada, bob)])

    def let_a_block_begin_first(*arguments, **options):
        monkeypatch.undo()
        blocking.start()
        blocking.join(0.5)  # Unless the offer holds the players' locks, the block is done by then.
        return save(*arguments, **options)

    monkeypatch.setattr(Game, "save", let_a_block_begin_first)
    ok(bob.change(game, "restart"))
    blocking.join()
    remote = bob.read(game)["remote"]
    assert remote["rematch_offered_by"] is None
    assert remote["last_change"] == {"type": "rematch_withdrawn", "by": None}


@pytest.mark.parametrize("hide", [block, lambda ada, bob: suspend(bob)])
def test_a_hidden_name_is_in_no_answer_error_or_webhook(ada, bob, settings, hide):
    settings.WEBHOOK_URL = "http://127.0.0.1/"
    ada.meet(bob, *X_WINS)
    game = ada.host(bob)
    Rating.objects.update(ranked=True)

    def all_that_ada_sees():
        paths = (
            "/games",
            "/rounds",
            "/inbox",
            "/changes",
            "/leaderboards/classic",
            f"/games/{game['id']}",
        )
        events = payloads(Event.objects.filter(player=ada.me["id"]))
        answers = [*(ada.get(path).text for path in paths), ada.change(game, "undo").text]
        return ["Bob" in text for text in [*answers, str(events.values())]]

    assert all(all_that_ada_sees())
    hide(ada, bob)
    assert not any(all_that_ada_sees())
    assert ada.read(game)["version"] == game["version"]
    assert bob.read(game)["remote"]["opponent_player"]["name"] == "Ada"
    assert ok(bob.get("/players/me"))["name"] == "Bob"


def test_a_suspension_ends_rematches_with_strangers_only(ada, bob):
    matched, friendly = ada.meet(bob, *X_WINS)[0], ada.host(bob, *X_WINS)
    ok(ada.change(matched, "restart"))
    suspend(bob)
    assert ada.read(matched)["remote"]["rematch_offered_by"] is None
    refused(bob.change(matched, "restart"), 403, "suspended")
    refused(ada.change(matched, "restart"), 409, "opponent_left")
    ok(bob.change(friendly, "restart"))


def test_blocked_players_both_wait_and_the_first_goes_first(ada, bob, guest):
    block(bob, ada)
    first, second = ada.match(), bob.match()
    assert (first["status"], second["status"]) == ("waiting", "waiting")
    assert [guest().match()["id"] for _ in "12"] == [first["id"], second["id"]]


def test_after_an_unblock_asking_again_pairs_them(ada, bob):
    block(bob, ada)
    own, other = ada.match(), bob.match()
    ok(bob.delete(f"/blocks/{ada.me['id']}"), 204)
    assert ada.match()["id"] == other["id"]
    refused(ada.get(f"/games/{own['id']}"), 404, "not_found")


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("seed", range(3))
def test_a_crowd_with_blocks_is_paired_exactly(guest, seed):
    check_pairing([guest() for _ in range(9)], seed)
    assert Game.objects.filter(status="in_progress").count() >= 2


@pytest.mark.django_db(transaction=True)
def test_two_erasures_that_share_blocks_and_reports_do_not_deadlock(guest):
    for _ in range(4):
        ada, bob = guest(), guest()
        block(ada, bob)
        block(bob, ada)
        report(ada, bob)
        report(bob, ada)
        answers = at_once(*(partial(who.delete, "/players/me") for who in (ada, bob)))
        assert [answer.status_code for answer in answers] == [204, 204]
