import re
import runpy

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game, Player, Round, Score
from noughts_api import urls
from tests.client import DRAW, X_WINS, refused

MODELS = [Round, Game, Score, Player]


def url(model, *rest):
    return "/".join(["/admin/games", model.__name__.lower(), *map(str, rest), ""])


def listed(admin_client, model, **query):
    return list(admin_client.get(url(model), query).context["cl"].result_list)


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
    assert found(q="%") == []
    assert "Past 7 days" in admin_client.get(url(model)).text


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    "query", [{"difficulty__exact": "\0"}, {"finished_at__gte": "0001-01-01T00:00+23:00"}]
)
def test_a_filter_that_no_database_could_match_is_no_failure(admin_client, query):
    assert admin_client.get(url(Round), query).status_code in (200, 400)  # SQLite holds a NUL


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
    assert routes[2:] == [left]
