"""The admin as a member of the group that `noughts moderators` makes."""

import re
from html import unescape
from io import StringIO

import pytest
from django.contrib.auth.models import Group
from django.core.management import call_command
from django.utils import timezone

from games.models import Game, ModerationEntry, Player, Report, Round
from tests.admin.pages import act, listed, url
from tests.client import X_WINS, codes, ok
from tests.steps import report


@pytest.fixture
def moderator(client, django_user_model):
    # The command runs twice, because it must be safe to repeat.
    for _ in range(2):
        call_command("moderators", stdout=StringIO())
    user = django_user_model.objects.create(username="mod", is_staff=True)
    user.groups.add(Group.objects.get(name="Moderators"))
    client.force_login(user)
    return client


def text_of(response):
    assert response.status_code == 200
    return " ".join(unescape(re.sub(r"<[^>]*>", "", response.text)).split())


def page_of(client, model, pk, **query):
    return client.get(url(model, pk, "change"), query)


def test_the_group_opens_the_records_but_not_the_staff_accounts(ada, bob, moderator):
    ada.host(bob, *X_WINS)
    report(ada, bob)
    page = page_of(moderator, Report, Report.objects.get().id).text
    for model in (Game, Round, Report):
        assert f"{url(model)}?player={bob.me['id']}" in page
        assert len(listed(moderator, model, player=bob.me["id"])) == 1
    assert moderator.get("/admin/auth/user/").status_code == 403


def test_a_report_shows_its_round_to_whoever_may_read_it(ada, bob, staff):
    game = ada.host(bob, *X_WINS)
    client = staff("view_report")
    report(ada, bob, game_id=game["id"])
    ok(ada.change(game, "restart"))
    ok(bob.change(game, "restart"))
    bob.play(game, 8)
    ok(ada.delete("/players/me"), 204)
    text = text_of(page_of(client, Report, Report.objects.get().id))
    assert re.findall(r"takes (\d), the", text) == list("03142")
    assert "X won. The reported player is O." in text
    assert "(erased)" in text_of(client.get(url(Report)))


def test_a_report_made_in_a_rematch_shows_the_round_before_too(ada, bob, moderator):
    game = ada.host(bob, *X_WINS)
    ok(ada.change(game, "restart"))
    ok(bob.change(game, "restart"))
    bob.play(game, 8)
    report(ada, bob, game_id=game["id"])
    text = text_of(page_of(moderator, Report, Report.objects.get().id))
    assert re.findall(r"takes (\d), the", text) == list("803142")
    assert re.findall(r"reported player is (\w)", text) == ["X", "O"]


@pytest.mark.parametrize("trick", ["delete", "abort"])
def test_the_reported_player_cannot_destroy_the_evidence(ada, bob, moderator, trick):
    game = ada.host(bob, 4)
    report(ada, bob, reason="other")
    report(ada, bob, game_id=game["id"])
    without_game, with_game = Report.objects.order_by("id").values_list("id", flat=True)
    assert "names no game" in text_of(page_of(moderator, Report, without_game))
    ok(bob.change(game, "abort"))
    if trick == "delete":
        for player in (bob, ada):
            ok(player.delete(f"/games/{game['id']}"), 204)
    else:
        ok(bob.change(game, "restart"))
        ok(ada.change(game, "restart"))
    text = text_of(page_of(moderator, Report, with_game))
    assert re.search("as it was reported. The reported player is O.*X takes 4", text)


def test_a_report_that_changed_after_its_page_was_read_stays_open(ada, bob, moderator):
    report(ada, bob)
    pk = Report.objects.get().id
    read_at = page_of(moderator, Report, pk).context["asked_at"]
    report(ada, bob, note="And now threats")
    question = act(moderator, "close_reports", pk, model=Report, asked_at=read_at)
    asked_at = question.context["asked_at"]
    act(moderator, "close_reports", pk, model=Report, post="yes", asked_at=asked_at)
    assert Report.objects.get().closed_at is None


def test_an_id_that_is_too_large_is_no_server_error(moderator):
    assert act(moderator, "close_reports", 10**30, model=Report).status_code == 400


def test_only_the_name_that_the_moderator_saw_is_cleared(ada, bob, moderator):
    report(ada, bob)
    ok(bob.patch("/players/me", json={"name": "<Rob>"}))
    question = act(moderator, "clear_name", Report.objects.get().id, model=Report)
    warning = "now called “<Rob>”. The name that was reported is different: “Bob”."
    assert warning in text_of(question)

    ok(bob.patch("/players/me", json={"name": "Robert"}))
    agreed = {"model": Report, "post": "yes", **question.context["hidden"]}
    answer = act(moderator, "clear_name", Report.objects.get().id, **agreed)
    assert "has changed since you saw it: Robert" in text_of(answer)
    assert (ok(bob.get("/players/me"))["name"], ModerationEntry.objects.count()) == ("Robert", 0)


def test_a_cleared_name_cannot_be_taken_back(guest, moderator):
    player = guest(name="Rude Word 🖕")
    act(moderator, "clear_name", player.me["id"], post="yes")
    for name in ("Rude Word 🖕", "rudeword🖕", "ＲÜＤＥ-w\u200bord 🖕!", "Rude Word™ ~🖕🙂"):
        assert codes(player.patch("/players/me", json={"name": name})) == {"name": "cleared_name"}
    for name in ("Rude Word", "", "Kind Word 🖕"):
        assert ok(player.patch("/players/me", json={"name": name}))["name"] == name
    assert guest(name="Rude Word 🖕").me["name"]


def test_closing_reports_says_how_many_and_keeps_the_filters(ada, bob, guest, moderator):
    for reporter in (ada, guest(), guest()):
        report(reporter, bob, reason="cheating")
    first, second, _ = Report.objects.order_by("id").values_list("id", flat=True)
    page = page_of(moderator, Report, first, _changelist_filters="reason__exact=cheating&p=2")
    assert page.context["buttons"]["close_reports"] == "Close this report"
    assert page.context["buttons"]["close_all_reports"].endswith("against this player (3)")
    queue = f"{url(Report)}?reason__exact=cheating"
    assert f'action="{queue}"' in page.text

    form = {"model": Report, "query": "?reason__exact=cheating", "from_page": "yes", "post": "yes"}
    suspended = act(moderator, "suspend", first, **form)
    assert suspended.context["list_url"] == queue
    for action, pk, count in [("close_reports", first, 1), ("close_all_reports", second, 2)]:
        closed = act(moderator, action, pk, **form)
        assert closed.redirect_chain == [(queue, 302)]
        assert f"Reports closed: {count}. Against: Bob" in text_of(closed)
    assert "no open report" in text_of(act(moderator, "close_reports", first, **form))


def test_history_is_the_moderation_log(ada, bob, moderator):
    report(ada, bob)
    histories = [
        url(Player, bob.me["id"], "history"),
        url(Report, Report.objects.get().id, "history"),
    ]
    assert "No moderator has acted" in text_of(moderator.get(histories[0]))
    act(moderator, "suspend", bob.me["id"], reason="<Threats>")
    act(moderator, "clear_name", bob.me["id"], post="yes")
    for history in histories:
        assert re.search(
            "Name cleared by mod.* was “Bob”.*Suspended by mod.*Reason: <Threats>",
            text_of(moderator.get(history)),
        )
    assert moderator.get(url(Player, "junk", "history")).status_code == 404


def test_history_needs_the_permission_to_read_the_log(ada, staff):
    client = staff("view_player")
    assert "History" not in page_of(client, Player, ada.me["id"]).text
    assert client.get(url(Player, ada.me["id"], "history")).status_code == 403


def test_past_reports_are_found(ada, guest, moderator):
    rude = guest(name="Very Rüde")
    game = ada.host(rude)
    report(ada, rude, game_id=game["id"])
    report(rude, ada)
    Report.objects.filter(player=rude.me["id"]).update(closed_at=timezone.now())
    ok(rude.patch("/players/me", json={"name": "Angel"}))
    assert [one.name for one in listed(moderator, Report)] == ["Ada"]
    searches = [{"q": term} for term in ("veryrude", "RUDE", "angel", game["id"])]
    for query in [*searches, {"player": rude.me["id"]}]:
        assert [one.name for one in listed(moderator, Report, **query)] == ["Very Rüde"]
        assert listed(moderator, Report, state="open", **query) == []
    states = moderator.get(url(Report), {"from": "2026-01-01"}).text
    assert re.findall(r'field-state">(\w+)', states) == ["Open", "Closed"]


@pytest.mark.parametrize(
    ("name", "term"),
    [("BadWord", "bad word"), ("Bad Word", "badword"), ("B a d", "bad"), ("バカ", "ばか")],
)
def test_the_search_ignores_spacing(guest, moderator, name, term):
    guest(name=name)
    guest(name="Other")
    assert [player.name for player in listed(moderator, Player, q=term)] == [name]


@pytest.mark.parametrize("model", [Round, Game, Player, Report])
def test_today_replaces_a_range_of_days(ada, bob, moderator, model):
    ada.host(bob, *X_WINS)
    report(ada, bob)
    page = moderator.get(url(model), {"from": "2020-01-01", "to": "2020-01-02"}).text
    links = re.findall(r'href="(\?[^"]*)">Today', page)
    (today,) = [unescape(link) for link in links if "played=" not in link]
    assert "2020" not in today
    assert moderator.get(url(model) + today).context["cl"].result_count


def test_the_log_is_counted_in_entries(ada, moderator):
    act(moderator, "suspend", ada.me["id"])
    act(moderator, "restore", ada.me["id"])
    assert "2 moderation log entries" in text_of(moderator.get(url(ModerationEntry)))


def test_a_better_square_is_a_row_and_a_column(ada, bob, moderator):
    ada.host(bob, 112, 0, 113, 2, 114, 111, 115, 4, 116, variant="gomoku")
    text = text_of(page_of(moderator, Round, Round.objects.get().id))
    assert "Row 8, column 12 would have" in text
    assert "Better:" not in text


def test_a_better_square_is_named_if_the_explanation_has_not(ada, moderator):
    ada.win()
    text = text_of(page_of(moderator, Round, Round.objects.get().id))
    assert "fork at the bottom left. Better: the top middle." in text


def test_a_report_of_stalling_shows_the_clock_as_it_was(ada, bob, moderator, travel):
    def moment(game):
        ok(report(ada, bob, reason="stalling", game_id=game["id"]), 204)
        travel(minutes=1)
        return text_of(page_of(moderator, Report, Report.objects.get().id))

    before_any = moment(ada.host(bob, turn_seconds=90))
    assert (
        "before the first move. Each move had 1 min 30 s. The clock was not running." in before_any
    )
    game = ada.host(bob, 0, 4, 8, turn_seconds=7200)
    travel(minutes=65, seconds=30)
    clock = (
        "after move 3. Each move had 2 h. The reported player was to move, and had used 1 h 5 min"
    )
    assert clock in moment(game)
    bob.play(game, 1)
    assert "The reporter was to move" in moment(game)
    Report.objects.update(turn_seconds=None, seconds_left=None)
    page = page_of(moderator, Report, Report.objects.get().id)
    assert "after move 4. The clock was not recorded." in text_of(page)


@pytest.mark.parametrize("may_read_the_log", [True, False])
def test_a_player_is_found_by_a_cleared_name(ada, bob, staff, may_read_the_log):
    log = ["view_moderationentry"] if may_read_the_log else []
    moderator = staff("change_player", *log)
    act(moderator, "clear_name", ada.me["id"], post="yes")
    found = [str(player.id) for player in listed(moderator, Player, q="ADA!")]
    assert found == ([ada.me["id"]] if may_read_the_log else [])


def test_a_seat_says_whether_it_is_erased_or_waits(ada, bob, moderator):
    played, invite = ada.host(bob, *X_WINS), ada.create(mode="remote")
    ok(bob.delete("/players/me"), 204)
    for model, pk in [(Game, played["id"]), (Round, Round.objects.get().id)]:
        assert "(erased)" in text_of(page_of(moderator, model, pk))
    assert "(waiting)" in text_of(page_of(moderator, Game, invite["id"]))


def test_days_in_the_wrong_order_get_a_hint(moderator):
    hint = "Swap From and To"
    assert hint in moderator.get(url(Report), {"from": "2027-02-01", "to": "2027-01-01"}).text
    assert hint not in moderator.get(url(Report), {"from": "2027-01-01", "to": "2027-01-01"}).text
