import re
from html import unescape

import pytest
from axes.models import AccessFailureLog
from django.contrib.admin.models import LogEntry
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import players
from games.models import Game, ModerationEntry, Player, Rating, Report, Round, Score
from tests.admin.pages import act, listed, url
from tests.client import X_WINS, ok
from tests.steps import report


def log():
    return list(ModerationEntry.objects.order_by("id").values_list("action", flat=True))


def test_the_queue_has_the_most_reported_first_and_everything_as_text(
    ada, bob, guest, admin_client
):
    rude = guest(name="<i>Rude")
    ada.host(rude)
    report(ada, rude, note="<script>")
    report(bob, rude)
    report(ada, bob)
    rows = listed(admin_client, Report)
    assert [(row.name, row.reporter.name, row.has_shared_game) for row in rows] == [
        ("<i>Rude", "Bob", False),
        ("<i>Rude", "Ada", True),
        ("Bob", "Ada", False),
    ]
    for path in (
        url(Report),
        url(Report, rows[1].id, "change"),
        url(Player, rude.me["id"], "change"),
    ):
        page = admin_client.get(path).text
        assert ("&lt;script&gt;" in page, "&lt;i&gt;Rude" in page, "<i>" in page) == (
            True,
            True,
            False,
        )
    assert "<b>3</b> open reports" in admin_client.get("/admin/").text

    assert "cannot be reopened" in act(admin_client, "close_reports", rude.me["id"]).text
    act(admin_client, "close_reports", rows[0].id, model=Report, post="yes")
    assert [len(listed(admin_client, Report, state=one)) for one in ("open", "closed")] == [2, 1]


@pytest.mark.parametrize("model", [Report, ModerationEntry])
def test_these_lists_make_no_query_for_each_row(guest, admin_client, model):
    counts = []
    for rows in (1, 4):
        for _ in range(rows):
            report(guest(), other := guest())
            act(admin_client, "suspend", other.me["id"])
        with CaptureQueriesContext(connection) as queries:
            admin_client.get(url(model))
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_only_what_happened_is_logged_and_the_page_says_why(ada, admin_client, monkeypatch):
    me = ada.me["id"]
    assert "Nothing to change for: 1" in act(admin_client, "restore", me).text
    act(admin_client, "suspend", me, reason="Threats")
    act(admin_client, "suspend", me)
    page = admin_client.get(url(Player, me, "change")).text
    assert re.search(r"(?s)<h1>Ada</h1>.*Suspended on \d.* by admin: Threats", page)
    monkeypatch.setattr(players, "delete", lambda **_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        act(admin_client, "delete_selected", me, post="yes")
    assert (log(), LogEntry.objects.count()) == (["suspended"], 1)


def test_a_cleared_name_is_kept_until_erasure_and_the_log_outlives_both(ada, staff, admin_user):
    client, me = staff("change_player", "delete_player"), ada.me["id"]
    assert "cannot put a name back" in act(client, "clear_name", me).text
    assert Player.objects.get().name == "Ada"
    page = act(client, "clear_name", me, query="?q=Ada", post="yes", reason="Rude").text
    assert f'Name cleared: 1. <a href="{url(Player, me, "change")}">' in page
    assert ModerationEntry.objects.values_list("old_name", "reason").get() == ("Ada", "Rude")

    client.post(url(Player, me, "delete"), {"post": "yes"})
    type(admin_user).objects.filter(username="mod").delete()
    client.force_login(admin_user)
    entries = listed(client, ModerationEntry, q=me)
    assert [(one.moderator, one.action, one.old_name) for one in entries] == [
        ("mod", "deleted", ""),
        ("mod", "name_cleared", ""),
    ]


@pytest.mark.parametrize("may_delete", [False, True])
def test_locking_a_guest_out_asks_first_and_needs_the_permission_to_delete(
    ada, bob, staff, may_delete
):
    client = staff("change_player", *["delete_player"] * may_delete)
    Player.objects.filter(name="Bob").update(account_id="bob")
    page = act(client, "sign_out", ada.me["id"], select_across=1, index=0).text
    assert ("for good: 1" in page, "needs the permission" in page) == (may_delete, not may_delete)
    ok(ada.get("/scores"))
    ok(bob.get("/scores"))
    act(client, "sign_out", ada.me["id"], bob.me["id"], post="yes")
    assert [who.get("/scores").status_code for who in (ada, bob)] == [
        401 if may_delete else 200,
        401,
    ]


def test_a_ticked_player_who_has_renamed_is_acted_on_and_one_who_left_is_a_warning(
    ada, bob, admin_client
):
    ada.patch("/players/me", json={"name": "Eve"})
    bob.delete("/players/me")
    page = act(admin_client, "suspend", ada.me["id"], bob.me["id"], query="?q=Ada", index=0).text
    assert ("Suspended: 1." in page, "No longer there: 1." in page) == (True, True)


@pytest.mark.parametrize("name", ["Bad\u200b Word", "ＢＡＤ ｗｏｒｄ", "Bád Wörd", "bad  word"])
def test_search_folds_names(guest, admin_client, name):
    guest(name=name)
    guest(name="Other")
    assert [player.name for player in listed(admin_client, Player, q="bad word")] == [name]


def test_a_players_links_filter_by_id(ada, bob, guest, admin_client):
    ada.meet(bob, *X_WINS)
    guest(name=ada.me["id"]).meet(bob, *X_WINS)
    page = admin_client.get(url(Player, ada.me["id"], "change")).text
    for model in (Game, Round, Score, Rating):
        assert f"{url(model)}?player={ada.me['id']}" in page
        assert len(listed(admin_client, model, player=ada.me["id"])) == 1


def test_what_games_ratings_and_rounds_say(ada, bob, admin_client):
    matched, invited = ada.meet(bob, *X_WINS)[0], ada.host(bob)
    assert re.search(
        r"(?s)Quick match.*X \+16, O -16", admin_client.get(url(Game, matched["id"], "change")).text
    )
    assert ">Invite<" in admin_client.get(url(Game, invited["id"], "change")).text
    Rating.objects.update(ranked=True)
    act(admin_client, "suspend", ada.me["id"])
    assert admin_client.get(url(Rating)).text.count('alt="True"') == 1
    assert len(listed(admin_client, Rating, ranked__exact=1)) == 1
    assert "Aborted" not in admin_client.get(url(Round)).text
    assert len(listed(admin_client, Round, to="9999-12-31")) == 1


@pytest.mark.parametrize(
    "permission",
    [
        "view_report",
        "change_report",
        "change_player",
        "delete_player",
        "view_moderationentry",
        "view_game",
        "view_round",
        "view_rating",
    ],
)
def test_staff_see_only_links_that_work(ada, bob, admin_client, staff, permission):
    ada.meet(bob, *X_WINS)
    report(ada, bob)
    act(admin_client, "suspend", bob.me["id"])
    client, seen, queue = staff(permission), set(), ["/admin/"]
    while queue:
        response = client.get(path := queue.pop())
        assert response.status_code == 200, path
        links = {
            unescape(one).partition("?")[0]
            for one in re.findall(r'href="(/admin/games/[^"]+)', response.getvalue().decode())
        }
        queue += links - seen
        seen |= links
    assert any(
        f"/{permission.partition('_')[2]}/" in path and path.endswith("/change/") for path in seen
    )


def test_a_lockout_is_listed(client, admin_user):
    for _ in range(5):
        client.post("/admin/login/", {"username": "admin", "password": "wrong"})
    assert AccessFailureLog.objects.filter(locked_out=True).count() == 1


def test_prune_keeps_suspended_guests_and_open_reports(ada, bob, guest, admin_client, travel):
    act(admin_client, "suspend", guest(name="Cy").me["id"])
    report(ada, bob)
    report(bob, ada)
    guest()
    act(admin_client, "close_reports", ada.me["id"], post="yes")
    for days, reports in [(89, 2), (2, 1)]:
        travel(days=days)
        call_command("prune")
        assert (Player.objects.count(), Report.objects.count()) == (3, reports)


def test_a_report_that_comes_after_the_question_stays_open(ada, bob, guest, admin_client):
    report(ada, bob)
    asked_at = act(admin_client, "close_reports", bob.me["id"]).context["asked_at"]
    report(guest(name="Late"), bob)
    act(admin_client, "close_reports", bob.me["id"], post="yes", asked_at=asked_at)
    assert Report.objects.get(closed_at=None).reporter.name == "Late"


def test_a_cleared_name_is_searched_as_names_are(guest, admin_client):
    act(admin_client, "clear_name", guest(name="Zoë  Two").me["id"], post="yes")
    assert len(listed(admin_client, ModerationEntry, q="zoe two")) == 1
