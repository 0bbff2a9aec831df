"""Prepared queries give just what the plain ORM gives."""

from itertools import product
from uuid import uuid4

import pytest
from django.db.models import F
from django.utils import timezone

from games.models import Game, Player, Round, Score, prepared
from tests.client import X_WINS


@pytest.fixture(autouse=True)
def records(ada, bob):
    ada.win()
    ada.host(bob, 0, 4)
    bob.host(ada, *X_WINS)


def fields(row):
    values = (getattr(row, field.attname) for field in row._meta.fields)
    return [(value, type(value)) for value in values]


@pytest.mark.parametrize("model", [Player, Game, Round, Score])
def test_get(model):
    for row in model.objects.all():
        assert fields(prepared.get(model, id=row.id)) == fields(row)
        assert fields(prepared.get_for_update(model, id=row.id)) == fields(row)


def test_get_finds_nothing_for_a_missing_row_or_for_sql_in_a_value():
    assert prepared.get(Game, id=uuid4()) is prepared.get(Game, invite="' OR ''='") is None


def test_first_gives_the_annotations_for_each_calls_own_ids(ada, bob):
    def build(viewer_id, player_id):
        return Player.objects.seen_by(viewer_id).filter(id=player_id)

    ada.put(f"/blocks/{bob.me['id']}")
    for viewer, player in product(Player.objects.all(), repeat=2):
        ids = {"viewer_id": viewer.id, "player_id": player.id}
        found, expected = prepared.first(build, **ids), build(**ids).get()
        assert (fields(found), found.visible_name) == (fields(expected), expected.visible_name)
    assert prepared.first(build, viewer_id=viewer.id, player_id=uuid4()) is None


def test_update_puts_each_value_in_its_own_slot():
    game, now = Game.objects.get(deadline__isnull=False), timezone.now()
    values = {"version": 9, "updated_at": now, "deadline": None, "last_request": "100%s"}
    assert prepared.update(Game, {"version": 9, "id": game.id}, values) == 0
    assert prepared.update(Game, {"version": game.version, "id": game.id}, values) == 1
    assert prepared.update(Game, {"id": game.id}, {"round": F("round") + 1}) == 1
    assert Game.objects.get(round=2, **values) == game
