"""What a Django developer adds in the usual way has its usual effect."""

import asyncio
import logging
from contextlib import nullcontext

import httpx
import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import connection, transaction
from django.http import Http404
from django.urls import include, path
from rest_framework import exceptions, serializers

from games import lobby, play, players
from games.api.auth import player_ids_for
from games.api.endpoint import Endpoint, operation
from games.models import Game
from games.models.saving import results
from games.refusals import Refusal
from noughts_api import urls, wsgi
from noughts_api.http.serializers import InputSerializer, OutputSerializer
from noughts_api.server.front import Front
from tests.client import X_WINS, at_once, faults, ok, refused

pytestmark = pytest.mark.urls(__name__)

ERRORS = [
    (Http404(), 404, "not_found"),
    (PermissionDenied(), 403, "forbidden"),
    (exceptions.PermissionDenied(), 403, "forbidden"),
    (exceptions.AuthenticationFailed(), 401, "unauthenticated"),
    (exceptions.Throttled(wait=7), 429, "rate_limited"),
    (ValidationError("No."), 400, "invalid_request"),
    (ValidationError({"low": "No."}), 400, "invalid_request"),
    (exceptions.ValidationError("No."), 400, "invalid_request"),
    (exceptions.ValidationError({"low": ["No."]}), 400, "invalid_request"),
]


def odd(number):
    if number % 2 == 0:
        raise serializers.ValidationError("Use an odd number.")


class RangeRequest(InputSerializer):
    low = serializers.IntegerField(max_value=5, validators=[odd])
    high = serializers.IntegerField(default=4)

    def validate_high(self, high):
        return high * 10

    def validate(self, fields):
        if fields["low"] > fields["high"]:
            raise serializers.ValidationError("The range is empty.")
        return fields


class RangeSerializer(OutputSerializer):
    top = serializers.CharField(source="high")


class Range(Endpoint):
    @operation("range", "", body=RangeRequest, answer=RangeSerializer, needs_token=False)
    def post(self, request):
        return self.respond(self.input)


class Fail(Endpoint):
    @operation("fail", "", answer=None)
    def get(self, request, number):
        raise ERRORS[number][0]


routes = [path("range", Range.as_view()), path("fail/<int:number>", Fail.as_view())]
urlpatterns = [path("api/v1/", include(routes)), *urls.urlpatterns]
handler500 = urls.handler500


def stamp(get_response):
    def middleware(request):
        if request.GET.get("_crash"):
            raise RuntimeError("crashed in middleware")
        response = get_response(request)
        response["X-Stamp"] = "seen"
        return response

    return middleware


def test_serializers_validate_the_input_and_produce_the_answer(anyone):
    assert ok(anyone.post("/range", json={"low": 3})) == {"top": "40"}
    assert "less than or equal to 5" in faults(anyone.post("/range", json={"low": 999}))["low"]
    assert faults(anyone.post("/range", json={"low": 2})) == {"low": "Use an odd number."}
    empty = anyone.post("/range", json={"low": 3, "high": 0})
    assert faults(empty) == {"request": "The range is empty."}


@pytest.mark.parametrize("number", range(len(ERRORS)))
def test_djangos_and_drfs_exceptions_are_problem_documents(ada, number):
    response, (_, status, code) = ada.get(f"/fail/{number}"), ERRORS[number]
    refused(response, status, code)
    assert response.headers.get("Retry-After") == ("7" if status == 429 else None)


def test_the_last_middleware_sees_the_api_and_its_crash_is_logged(client, settings, caplog):
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, f"{__name__}.stamp"]
    assert client.get("/api/v1/difficulties")["X-Stamp"] == "seen"
    client.raise_request_exception = False
    assert client.get("/api/v1/difficulties?_crash=1").json()["code"] == "internal_error"
    (record,) = [record for record in caplog.records if record.levelno == logging.ERROR]
    assert "crashed in middleware" in logging.Formatter().formatException(record.exc_info)


@pytest.mark.django_db(transaction=True)
def test_a_move_is_committed_when_it_returns_and_a_refused_one_runs_no_hook(monkeypatch):
    hooks = []
    monkeypatch.setattr(
        results, "count", lambda game: transaction.on_commit(lambda: hooks.append(1))
    )
    player, _ = players.create()
    game = lobby.create(player=player, mode="local")
    for square in X_WINS:
        play.move(game_id=game.id, player=player, square=square)
    assert not connection.in_atomic_block
    assert at_once(lambda: Game.objects.get().winner) == ["X"]  # on another connection
    with pytest.raises(Refusal):
        play.move(game_id=game.id, player=player, square=8, version=4)
    assert hooks == [1]


@pytest.mark.django_db(transaction=True)
def test_behind_the_front_too_a_move_is_committed_when_it_returns(ada, monkeypatch):
    game, move, stored = ada.create(), play.move, []

    def move_and_look(**fields):
        moved = move(**fields)
        stored.extend(at_once(lambda: Game.objects.get().version))
        connection.close()
        return moved

    async def post():
        transport = httpx.ASGITransport(Front(wsgi.application, nullcontext, player_ids_for))
        async with httpx.AsyncClient(transport=transport, headers=ada.headers) as client:
            path = f"http://testserver/api/v1/games/{game['id']}/moves"
            return await client.post(path, json={"square": 0})

    monkeypatch.setattr(play, "move", move_and_look)
    assert (ok(asyncio.run(post()))["version"], stored) == (1, [1])


def test_debug_mode_changes_no_refusal(anyone, settings):
    settings.DEBUG = True
    refused(anyone.post("/nothing"), 404, "not_found")
