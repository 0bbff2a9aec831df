import re
import runpy
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import DataEntry, Game, Player, Round, Score, Token
from games.players import erasure
from noughts_api import urls
from tests.admin.pages import listed, url
from tests.client import DRAW, X_WINS, at_once, ok, refused
from tests.spies import between_steps_of_erasure
from tests.steps import describe, put

MODELS = [Round, Game, Score, Player]


def test_a_rounds_page_shows_its_board_moves_review_and_links(ada, admin_client):
    game = ada.win()
    page = admin_client.get(url(Round, Round.objects.get().id, "change")).text
    assert re.findall(r'class="order winning"[^>]*>(\d)', page) == ["3", "5", "7"]
    assert re.findall(r"takes (\d), the", page) == list("0482637")
    assert "This lets X fork at the bottom left." in page
    assert "<code>most_lines</code>" in page
    assert url(Game, game["id"], "change") in page
    assert url(Player, ada.me["id"], "change") in page


def test_a_games_page_links_to_its_rounds_and_hides_its_invite(ada, admin_client):
    game = ada.create(mode="remote")
    page = admin_client.get(url(Game, game["id"], "change")).text
    assert f"{url(Round)}?q={game['id']}" in page
    assert game["remote"]["invite"] not in page


@pytest.mark.parametrize("model", [Round, Game])
def test_filters_and_search(ada, bob, admin_client, model):
    won, drawn = ada.win(), bob.host(ada, *DRAW)
    local = bob.play(bob.create(mode="local"), 8, *X_WINS)

    def found(**query):
        rows = listed(admin_client, model, **query)
        return [str(getattr(row, "game_id", row.id)) for row in rows]

    assert found(result="X") == found(difficulty__exact="medium") == [won["id"]]
    assert found(result="drawn") == found(mode__exact="remote") == [drawn["id"]]
    assert found(result="O") == found(q=f" {local['id']} ") == [local["id"]]
    assert found(q="ADA") == found(q=ada.me["id"]) == [drawn["id"], won["id"]]
    assert found(q="%") == found(q=".*") == found(q="(\\") == []
    assert found(q=local["id"][:8]) == found(q=f"{local['id'][:8]}, round 1") == [local["id"]]
    lost = ok(ada.change(ada.create(mark="O"), "resign"))
    assert (found(result="player"), found(result="computer")) == ([won["id"]], [lost["id"]])
    assert "Past 7 days" in admin_client.get(url(model)).text


@pytest.mark.django_db(transaction=True)
def test_no_edited_address_is_a_500_or_json(ada, admin_client):
    ada.win()
    queries = "id__range= id__in=a id__regex=( pk__year=x q=%00 o=x.9 p=-1 from=x to=9999-12-31"
    queries += " result=z difficulty__exact=%00 finished_at__gte=0001-01-01T00:00%2B23:00"
    queries += f" id=1{'0' * 30} difficulty__isnull=x _to_field=x last_login__range=1"
    for path in (url(Round), url(Round, "export"), url(Player), "/admin/auth/user/"):
        for query in queries.split():
            response = admin_client.get(f"{path}?{query}")
            assert response.status_code != 500, (path, query)
            assert "json" not in response["Content-Type"], (path, query)
    form = {"action": "suspend", "_selected_action": "x"}
    assert admin_client.post(url(Player), form).status_code == 400
    assert admin_client.get(url(Game), {"invite__startswith": "A"}).status_code == 400


def test_the_admins_refusals_are_pages(admin_client, limit):
    too_large = admin_client.post(url(Player), {"q": "a" * 600_000})
    limit("address", 1)
    for response in (too_large, [admin_client.get("/admin/") for _ in "12"][1]):
        assert (response.status_code in (413, 429), "<h1>" in response.text) == (True, True)


@pytest.mark.parametrize(
    ("name", "term"),
    [
        ("Ворон", "вОРОН"),
        ("Émile", "émile"),
        ("Zoe\u0308", "ZOË"),
        ("Νίκος", "ΝΊΚΟΣ"),
        ("İpek", "ipek"),
        ("ChrisSmith", "chrissmith"),
        ("Տաթև", "Տաթև"),
        ("Straße", "STRASSE"),
        ("", "Guest"),
    ],
)
def test_a_name_is_found_in_any_case(guest, admin_client, name, term):
    guest(name=name), guest(name="Other")
    assert [player.name for player in listed(admin_client, Player, q=term)] == [name]


def test_players_are_told_apart_and_found_as_they_are_shown(guest, admin_client):
    ids = [guest(name=name).me["id"] for name in ("Sam", "Sam", "")]
    shown = re.findall(r"<bdi>(\w+)</bdi> <small>(\w+)", admin_client.get(url(Player)).text)
    assert shown == [("Guest", ids[2][:8]), ("Sam", ids[1][:8]), ("Sam", ids[0][:8])]
    for label, wanted in zip(shown, reversed(ids), strict=True):
        assert [str(row.id) for row in listed(admin_client, Player, q=" ".join(label))] == [wanted]


def test_days_and_times_are_in_the_admins_zone_but_the_apis_are_not(ada, admin_client, settings):
    settings.ADMIN_TIME_ZONE = ZoneInfo("Asia/Tokyo")
    ada.win()
    Round.objects.update(finished_at="2026-03-01T20:00Z")
    assert "2 Mar 2026, 05:00 JST" in admin_client.get(url(Round)).text
    spans = [("2026-03-02", "2026-03-02"), ("", "2026-03-01"), ("2026-02-01", "")]
    found = [
        len(listed(admin_client, Round, **{"from": first, "to": last})) for first, last in spans
    ]
    assert found == [1, 0, 1]
    assert ada.results("/rounds")[0]["finished_at"] == "2026-03-01T20:00:00Z"


def test_last_seen_moves_on_at_midnight(ada, admin_client):
    midnight = timezone.now().replace(hour=0, minute=0, second=0)
    Player.objects.update(seen_at=midnight - timedelta(minutes=1))
    ada.tally()
    assert Player.objects.get().seen_at.date() == midnight.date()


def test_a_games_state_is_as_the_clock_has_it(ada, bob, admin_client, travel):
    ada.create(mode="remote"), ada.host(bob, 0, 4)
    travel(days=2)
    page = admin_client.get(url(Game)).text
    assert re.findall(r'field-(?:state|result)">([^<]+)', page) == [
        *("Out of time", "Not finished", "Expired", "Not finished")
    ]
    counts = [
        len(listed(admin_client, Game, status__exact=name))
        for name in ("waiting", "in_progress", "expired", "overdue")
    ]
    assert counts == [0, 0, 1, 1]


def test_a_rounds_link_opens_that_round(ada, admin_client):
    game = ok(ada.change(ada.win(), "restart"))
    link = f'<a href="{url(Round, Round.objects.get().id, "change")}">round 1</a>'
    assert link in admin_client.get(url(Round)).text
    assert f"{link}: Player won as X" in admin_client.get(url(Game, game["id"], "change")).text


def test_400_players_are_named_and_deleted(admin_client):
    doomed = Player.objects.bulk_create(Player(name=f"P{number}") for number in range(400))
    form = {"action": "delete_selected", "_selected_action": [player.id for player in doomed]}
    page = admin_client.post(url(Player), form).text
    assert ("<bdi>P399</bdi>" in page, page.count("open rounds are resigned")) == (True, 400)
    Player.objects.filter(name__gt="P1").delete()  # the form stays as long, and the test quick
    admin_client.post(url(Player), form | {"post": "yes"})
    assert not Player.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_others_play_between_the_batches_of_a_large_erasure(ada, bob, admin_client, monkeypatch):
    for _ in range(3):
        ada.win(), bob.host(ada, 0)
    between = []
    monkeypatch.setattr(erasure, "BATCH", 2)
    between_steps_of_erasure(monkeypatch, lambda: between.extend(at_once(bob.win)))
    admin_client.post(url(Player, ada.me["id"], "delete"), {"post": "yes"})
    assert (len(between), bob.tally(), Player.objects.count()) == (2, (5, 0, 0), 1)


def test_scores_and_players_are_searched_by_name_or_id(ada, bob, admin_client):
    ada.host(bob, *X_WINS)
    for term in ("bob", bob.me["id"]):
        assert [score.losses for score in listed(admin_client, Score, q=term)] == [1]
        assert [player.name for player in listed(admin_client, Player, q=term)] == ["Bob"]


@pytest.mark.parametrize("model", MODELS)
def test_a_name_is_only_ever_text(guest, admin_client, model):
    guest(name="<b>Zoë 🙂").win()
    for path in (url(model), url(model, model.objects.get().pk, "change")):
        page = admin_client.get(path).text
        assert "&lt;b&gt;Zoë 🙂" in page
        assert "<b>Zoë" not in page


@pytest.mark.parametrize("model", MODELS)
def test_records_are_read_only(ada, admin_client, model):
    ada.win()
    pk = model.objects.get().pk
    paths = [url(model, "add"), url(model, pk, "change")]
    paths += [] if model is Player else [url(model, pk, "delete")]
    assert {admin_client.post(path, {"post": "yes"}).status_code for path in paths} == {403}


@pytest.mark.parametrize("model", MODELS)
def test_a_list_makes_the_same_queries_however_long(guest, admin_client, model):
    counts = []
    for games in (1, 6):
        for _ in range(games):
            guest().host(guest(), *X_WINS)
        with CaptureQueriesContext(connection) as queries:
            assert admin_client.get(url(model)).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize("from_list", [False, True])
def test_deleting_a_player_is_the_same_as_their_leaving(ada, bob, admin_client, from_list):
    ada.win()
    ada.host(bob, 0)
    path, form = url(Player, ada.me["id"], "delete"), {}
    if from_list:
        path, form = url(Player), {"action": "delete_selected", "_selected_action": ada.me["id"]}
    assert (
        "unshared games" in (admin_client.post(path, form) if form else admin_client.get(path)).text
    )
    admin_client.post(path, form | {"post": "yes"})
    refused(ada.get("/scores"), 401, "unauthenticated")
    assert bob.tally() == (1, 0, 0)
    assert "Ada" not in admin_client.get("/admin/").text


def test_repeated_wrong_passwords_lock_an_address_out_for_a_while(client, admin_user, travel):
    def log_in(password, address="127.0.0.1"):
        form = {"username": "admin", "password": password}
        return client.post("/admin/login/", form, REMOTE_ADDR=address).status_code

    assert [log_in("wrong") for _ in range(5)] == [200, 200, 200, 200, 429]
    assert log_in("password") == 429
    assert "in 15 minutes" in client.post("/admin/login/", {"username": "a", "password": "b"}).text
    travel(minutes=16)
    assert log_in("password") == 302


def test_the_styles_load_with_debug_off(server):
    for path in ("/static/admin/css/base.css", "/static/games/admin.css"):
        response = server.get(path)
        assert (response.status_code, response.headers["Content-Type"][:8]) == (200, "text/css")


def test_behind_an_https_proxy_cookies_are_secure(client, db, settings):
    settings.PROXY_HOPS = 1
    response = client.get("/admin/login/", headers={"X-Forwarded-Proto": "https"})
    assert response.cookies["csrftoken"]["secure"] is True


@pytest.mark.parametrize(("off", "left"), [("ADMIN", ""), ("PAGE", "admin/")])
def test_the_admin_or_the_page_can_be_removed(settings, off, left):
    setattr(settings, off, False)
    routes = [str(route.pattern) for route in runpy.run_path(urls.__file__)["urlpatterns"]]
    assert set(routes[1:]) == {left}


def test_a_removed_game_is_still_shown_with_who_removed_it(ada, bob, admin_client):
    game = ada.host(bob, *X_WINS)

    def removed_by():
        page = admin_client.get(url(Game, game["id"], "change")).text
        field = re.search(r"Removed by:.*?readonly\">(.*?)</div>", page, re.S)[1]
        return [name for name in ("Ada", "Bob") if name in field]

    assert removed_by() == []
    ok(bob.delete(f"/games/{game['id']}"), 204)
    assert removed_by() == ["Bob"]
    ok(ada.delete(f"/games/{game['id']}"), 204)
    assert removed_by() == ["Ada", "Bob"]
    assert "Won, removed" in admin_client.get(url(Game)).text


def test_a_players_page_has_the_keys_of_their_data_and_nothing_private(admin_client, ada):
    ok(put(ada, "streak", "private é"))
    ok(describe(ada, push_token="private"))
    page = admin_client.get(url(Player, ada.me["id"], "change")).text
    assert "streak (10\xa0bytes)" in page
    assert "private" not in page
    assert not {DataEntry, Token} & admin.site._registry.keys()
