import logging

import pytest
from django.contrib import admin
from django.core.cache import cache
from drf_spectacular.generators import SchemaGenerator
from rest_framework.test import APIClient

from games.models import Player, Round
from tests.client import X_WINS, faults, ok, refused

pytestmark = pytest.mark.urls("tests.outsider.urls")

WRONG = {"Authorization": "Bearer nt_wrong"}


@pytest.mark.parametrize("view", ["WhoAmI", "Undeclared", "OwnPermission", "stock-rounds/"])
def test_a_view_needs_a_token_unless_it_says_otherwise(ada, anyone, view):
    missing, wrong = anyone.get(f"/{view}"), anyone.get(f"/{view}", headers=WRONG)
    assert refused(missing, 401, "unauthenticated") == anyone.get("/scores").json()
    assert "Send the header" in missing.json()["detail"]
    assert "not known" in refused(wrong, 401, "unauthenticated")["detail"]
    assert ["invalid_token" in one.headers["WWW-Authenticate"] for one in (missing, wrong)] == [
        False,
        True,
    ]
    assert ada.get(f"/{view}").is_success


def test_permissions_and_the_anonymous_user(ada, anyone):
    assert ok(anyone.get("/OpenToAll")) == {"id": None, "known": False}
    assert ok(ada.get("/OpenToAll")) == {"id": ada.me["id"], "known": True}
    refused(ada.get("/StaffOnly"), 403, "forbidden")
    ok(anyone.post("/players", headers=WRONG), 201)


def test_drfs_throttle(ada, bob):
    cache.clear()
    assert [who.get("/Throttled").status_code for who in (ada, ada, bob)] == [200, 429, 200]


def test_a_stock_router(ada):
    ada.win()
    (row,) = ok(ada.get("/stock-rounds/"))
    assert ok(ada.get(f"/stock-rounds/{row['id']}/")) == {"id": row["id"], "winner": "X"}
    refused(ada.get("/stock-rounds/0/"), 404, "not_found")


def test_a_paginator_and_a_filter(ada):
    ada.win(), ada.play(ada.create(mode="local"), *X_WINS), ada.win()
    first, _, last = Round.objects.order_by("id").values("id", "winner")
    page = ok(ada.get("/PagedRounds", params={"mode": "computer"}))
    assert (page["count"], page["results"]) == (2, [first])
    assert ok(ada.get(page["next"]))["results"] == ok(ada.get("/PagedByHand?page=3")) == [last]
    assert list(faults(ada.get("/rounds?page=2"))) == ["page"]


def test_a_plain_endpoint_leaves_a_query_that_it_does_not_declare_alone(ada):
    ok(ada.get("/OwnPermission?q=%E9%00"), 204)


def test_context_nested_lists_null_and_repeated_parameters(ada):
    body = {"items": [{"name": "a"}, {"name": "b"}], "note": None}
    items = [{"name": "a of Ada"}, {"name": "b of Ada"}]
    assert ok(ada.post("/Basket?tag=x&tag=y", json=body)) == {
        "given": {"items": items, "note": None, "tag": ["x", "y"]},
        "owner": "Ada",
    }
    response = ada.post("/Basket", json={"items": [{"name": "a"}, {"nam": "b"}, 7]})
    assert list(faults(response)) == ["items[1].nam", "items[1].name", "items[2]"]


def test_other_parsers_renderers_and_bodies(ada):
    words = ada.post("/Basket", content="a", headers={"Content-Type": "text/x-words"})
    assert ok(words)["given"] == {"items": [{"name": "a of Ada"}]}
    assert ok(ada.post("/Basket", files={"picture": b"\xff\xd8"}))["given"] == {"picture": 2}
    assert ok(ada.post("/Reverse", json=[1, 2])) == [2, 1]
    as_text = {"Accept": "text/plain"}
    assert ada.post("/Basket", headers=as_text).text == "Ada"
    assert list(faults(ada.post("/Basket", json={"x": 1}, headers=as_text))) == ["x"]


def test_a_new_refusal_is_a_409_and_drfs_test_client_can_read_it(ada):
    refused(ada.get("/Closed"), 409, "closed_today")
    client = APIClient()
    client.force_authenticate(Player.objects.get())
    assert client.get("/api/v1/Closed").data["code"] == "closed_today"


def test_new_views_are_in_the_schema():
    schema = SchemaGenerator().get_schema(public=True)
    assert (
        "closed_today"
        in schema["paths"]["/api/v1/Closed"]["get"]["responses"]["409"]["description"]
    )
    assert "/api/v1/stock-rounds/" in schema["paths"]


def logged_traceback(caplog):
    (record,) = [record for record in caplog.records if record.levelno >= logging.ERROR]
    return logging.Formatter().formatException(record.exc_info)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("sql", ["SELEC 1", "SELECT nme FROM games_player", "SELECT 1 FROM game"])
def test_a_typo_in_sql_is_a_500_with_its_traceback(ada, caplog, sql):
    refused(ada.get("/Typo", params={"sql": sql}), 500, "internal_error")
    assert "outsider/views.py" in logged_traceback(caplog)


def test_a_bug_on_a_filtered_admin_page_is_a_500_with_its_traceback(
    ada, admin_client, caplog, monkeypatch
):
    ada.win()
    monkeypatch.setattr(type(admin.site.get_model_admin(Round)), "result", lambda *_: 1 + "")
    admin_client.raise_request_exception = False
    assert admin_client.get("/admin/games/round/?result=X").status_code == 500
    assert "TypeError" in logged_traceback(caplog)


def test_the_admins_usual_options(ada, admin_client, monkeypatch):
    ada.win()
    rounds = admin.site.get_model_admin(Round)
    monkeypatch.setattr(rounds, "search_fields", ["squares"])
    monkeypatch.setattr(rounds, "list_filter", ["game__status"])
    monkeypatch.setattr(rounds, "date_hierarchy", "finished_at")
    year = Round.objects.get().finished_at.year
    for query in ("q=0482", "q=ada", "game__status__exact=won", f"finished_at__year={year}"):
        assert admin_client.get(f"/admin/games/round/?{query}").context["cl"].result_count == 1
