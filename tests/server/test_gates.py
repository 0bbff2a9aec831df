import re

import pytest
from django.conf import settings
from django.db import connection, transaction

from games.models import Player
from noughts_api import gates


@pytest.fixture
def slots():
    """Runs the test as an admitted request, and lists each time that it gives back its slot."""
    given_back = []
    with gates.admitted(gates.AdmittedRequest(lambda: given_back.append(1))):
        yield given_back


def test_outside_a_request_a_gate_does_nothing():
    with gates.SEARCH.turn():
        assert gates.SEARCH.queue == []


def test_a_gate_inside_another_does_nothing(slots):
    with gates.ADMIN.turn(), gates.BACKLOG.turn():
        assert (slots, len(gates.ADMIN.queue), gates.BACKLOG.queue) == ([1], 1, [])


@pytest.mark.django_db(transaction=True)
def test_a_gate_gives_back_a_pooled_connection_but_nothing_inside_a_transaction(slots):
    with transaction.atomic():
        Player.objects.create()
        with gates.BACKLOG.turn():
            assert slots == []
    assert Player.objects.count() == 1
    with gates.BACKLOG.turn():
        assert (connection.connection is None) == (connection.vendor == "postgresql")


@pytest.mark.parametrize(
    "path",
    [
        *("/", "/healthz", "/static/games/admin.css", "/api/v1/docs", "/api/v1/openapi.json"),
        *("/api/v1/variants", "/api/v1/difficulties", "/api/v1/positions/X--------"),
        *("/api/v1/reviews", "/api/v1/reviews/0,4", "/api/v1/strategy-maps/X"),
        "/api/v1/puzzles/gomoku/2027-01-01",
    ],
)
def test_what_is_admitted_as_needing_no_database_needs_none(anyone, path):
    """Without the `db` fixture, any query fails the request."""
    assert re.match(settings.NO_DATABASE_URLS_REGEX, path)
    response = anyone.get(f"http://testserver{path}", headers={"Authorization": "Bearer nt_x"})
    assert response.status_code == 200
