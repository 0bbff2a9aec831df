from uuid import uuid4

import pytest
from django.utils import timezone

from games.models import Report
from games.players import erasure
from tests.client import X_WINS, codes, ok
from tests.steps import report


def stored(*fields):
    return list(Report.objects.order_by("id").values_list(*fields))


def test_another_reason_is_another_report(ada, bob):
    report(ada, bob, reason="cheating", note="An engine")
    report(ada, bob, reason="stalling")
    report(ada, bob, reason="stalling", note="Again")
    assert stored("reason", "note") == [("cheating", "An engine"), ("stalling", "Again")]


def test_a_report_names_a_game_and_outlives_it(ada, bob):
    game = ada.host(bob)
    ok(report(bob, ada, game_id=game["id"].upper()), 204)
    ok(ada.change(game, "abort"))
    for player in (ada, bob):
        ok(player.delete(f"/games/{game['id']}"), 204)
    assert [one["game_id"] for one in bob.results("/reports")] == [game["id"]]


def test_any_other_game_is_refused_alike(ada, bob, guest):
    cy = guest()
    others = [ada.create(), ada.create(mode="local"), ada.create(mode="remote")]
    others += [ada.host(cy), bob.host(cy), {"id": str(uuid4())}]
    answers = [report(ada, bob, game_id=game["id"]) for game in others]
    assert [codes(answer) for answer in answers] == [{"game_id": "not_shared"}] * 6
    assert len({answer.text for answer in answers}) == 1
    assert codes(report(ada, bob, game_id=7)) == {"game_id": "invalid"}
    assert stored() == []


def test_a_second_report_loses_neither_the_note_nor_the_moves_of_the_first(ada, bob):
    report(ada, bob, game_id=ada.host(bob, 4)["id"], note="First")
    assert stored("round_number", "variant", "squares", "mark") == [(1, "classic", "4", "O")]
    report(ada, bob)
    assert stored("note", "round_number", "squares") == [("First", 1, "4")]
    report(ada, bob, game_id=ada.host(bob, 8)["id"], note="Second")
    assert stored("note", "squares") == [("Second", "8")]


@pytest.mark.parametrize("is_cut_off", [False, True])
def test_an_erased_reporters_open_reports_stay_without_them(
    ada, bob, guest, monkeypatch, is_cut_off
):
    game, cy = ada.host(bob, *X_WINS), guest()
    report(ada, bob, reason="other", note="Closed")
    Report.objects.update(closed_at=timezone.now())
    report(ada, bob, reason="cheating", note="I am Ada", game_id=game["id"])
    report(cy, bob, reason="cheating", note="I am Cy")
    if is_cut_off:
        monkeypatch.setattr(erasure, "finish", lambda player: None)
    ok(ada.delete("/players/me"), 204)
    ok(cy.delete("/players/me"), 204)
    assert stored("reporter", "reason", "note", "round_number") == [
        (None, "cheating", "", 1),
        (None, "cheating", "", None),
    ]


def test_a_player_reads_their_own_reports_but_not_what_came_of_them(ada, bob, travel):
    game = ada.host(bob)
    report(ada, bob, note="<b>", game_id=game["id"])
    report(bob, ada)
    travel(seconds=1)
    report(ada, bob, reason="other")
    before = ada.results("/reports")
    Report.objects.update(closed_at=timezone.now())
    assert ada.results("/reports") == before
    assert [list(one.items())[:4] for one in before] == [
        [("player_id", bob.me["id"]), ("reason", "other"), ("note", ""), ("game_id", None)],
        [("player_id", bob.me["id"]), ("reason", "name"), ("note", "<b>"), ("game_id", game["id"])],
    ]
    assert list(before[0])[4:] == ["created_at"]
    first = ok(ada.get("/reports?limit=1"))
    assert first["results"] + ada.results("/reports", cursor=first["next_cursor"]) == before
