"""The usual ways of using a Django model work on a Game, or are refused in a clear sentence."""

from uuid import uuid4

import django
import pytest
from asgiref.sync import async_to_sync
from django.db import models

from games.models import Ending, Event, Game, Player, Round, StaleGame
from tests.client import X_WINS, ok
from tests.follower import Follower

NOT_WHOLE = "was not read whole"


def test_a_game_is_created_with_ids_as_text(ada, bob, settings):
    settings.WEBHOOK_URL = "http://127.0.0.1/"  # Events are stored, and nothing here sends them.
    apps = [Follower(ada), Follower(bob)]
    game = Game.objects.create(
        id=str(uuid4()),
        owner_id=ada.me["id"],
        guest_id=bob.me["id"].upper(),
        mode="remote",
        invite="7GQ4-MZ2X-K9TD",
        turn_seconds="60",
    )
    for app in apps:
        assert app.news() == ([app.player.read({"id": game.id})], [])
    assert [event.type for event in Event.objects.all()] == ["turn.started"]
    assert ada.play({"id": game.id}, 4)["turn"] == "O"


def test_an_id_is_assigned_as_text(ada, bob):
    created = ada.create(mode="remote")
    apps = [Follower(ada), Follower(bob)]
    game = Game.objects.get()
    game.owner_id = ada.me["id"]
    game.save()
    assert ada.read(created) == created  # It is the id that the game had, so nothing has changed.

    game.guest_id = bob.me["id"]
    game.status = "in_progress"
    game.save()
    for app in apps:
        assert app.news() == ([app.player.read(created)], [])


@pytest.fixture
def copied(ada, bob):
    """A game in progress, which the database `copy` has too."""
    created = ada.host(bob, 4, 0)
    for model in (Player, Game):
        model.objects.using("copy").bulk_create(model.objects.all())
    return created


@pytest.mark.django_db(databases=["default", "copy"])
def test_a_game_from_another_database_is_saved_and_deleted_there(ada, copied):
    game = Game.objects.using("copy").get()
    game.end(Ending.RESIGNATION, winner="X")
    game.save()
    assert Game.objects.using("copy").get().ending == "resignation"
    assert (ada.read(copied), Round.objects.count()) == (copied, 0)

    game.delete()
    assert (Game.objects.using("copy").count(), ada.read(copied)) == (0, copied)


@pytest.mark.django_db(databases=["default", "copy"])
def test_a_game_comes_back_from_another_database_only_with_force_insert(ada, copied):
    Game.objects.all().delete()
    game = Game.objects.using("copy").get()
    with pytest.raises(StaleGame):
        game.save(using="default")
    game.save(using="default", force_insert=True)
    assert ada.read(copied)["board"] == copied["board"]


def test_refreshing_only_the_version_erases_no_move(ada, bob):
    created = ada.host(bob, 4)
    game = Game.objects.get()
    bob.play(created, 0)
    game.refresh_from_db(from_queryset=Game.objects.only("version"))
    game.moves += [8]
    with pytest.raises(StaleGame):
        game.save()
    assert Game.objects.get().moves == [4, 0]


def test_refreshing_the_whole_game_from_a_queryset_brings_it_up_to_date(ada, bob):
    created = ada.host(bob, 4)
    game = Game.objects.get()
    bob.play(created, 0)
    game.refresh_from_db(from_queryset=Game.objects.select_for_update())
    game.moves += [8]
    game.save()
    assert Game.objects.get().moves == [4, 0, 8]


def read_with_peers():
    """Before Django 6.1, a deferred field is always fetched for one object at a time."""
    games = Game.objects.only("id")
    return games.fetch_mode(models.FETCH_PEERS) if django.VERSION >= (6, 1) else games


@pytest.mark.parametrize(
    "read",
    [read_with_peers, lambda: Game.objects.only("squares"), lambda: Game.objects.defer("version")],
    ids=["only the id, with peers", "only the moves", "all but the version"],
)
def test_a_game_that_is_read_a_field_at_a_time_erases_no_move(ada, bob, read):
    created = ada.host(bob, 4)
    ada.create()
    game, _peer = read().order_by("-mode")
    assert game.moves == [4]
    bob.play(created, 0)
    for field in Game._meta.concrete_fields:
        getattr(game, field.attname)
    game.moves += [8]
    with pytest.raises(ValueError, match=NOT_WHOLE):
        game.save()
    assert Game.objects.get(id=game.id).moves == [4, 0]


@pytest.mark.parametrize(
    "read",
    [
        Game.objects.only("id"),
        Game.objects.only("version", "status"),
        Game.objects.defer("squares"),
    ],
    ids=["only id", "only some", "defer"],
)
def test_a_partly_read_game_cannot_be_ended_but_can_save_another_field(ada, bob, read):
    created = ada.host(bob, 4, 0)
    game = read.get()
    game.end(Ending.RESIGNATION, winner="X")
    with pytest.raises(ValueError, match=NOT_WHOLE):
        game.save()

    game = read.get()
    game.created_at = changed = game.created_at.replace(microsecond=1)
    game.save()
    assert (Game.objects.get().created_at, ada.read(created)) == (changed, created)


def test_a_game_that_was_never_read_cannot_change_the_play(ada):
    (inserted,) = Game.objects.bulk_create([Game(owner=Player.objects.get(), mode="local")])
    inserted.moves = X_WINS
    with pytest.raises(ValueError, match=NOT_WHOLE):
        inserted.save()
    with pytest.raises(ValueError, match=NOT_WHOLE):
        Game(id=inserted.id, squares="4").save(update_fields=["squares"])
    assert Game.objects.get().moves == []


def test_asave_and_adelete_say_who_did_it(ada, bob):
    created = ada.host(bob)
    player = Player.objects.get(name="Bob")
    game = Game.objects.get()
    game.end(Ending.ABORTED, winner=None)
    async_to_sync(game.asave)(by=player)
    assert ada.read(created)["remote"]["last_change"] == {"type": "aborted", "by": "opponent"}

    cursor = ok(ada.get("/changes"))["cursor"]
    async_to_sync(game.adelete)(by=player)
    removed = ok(ada.get("/changes", params={"after": cursor}))["removed"]
    assert removed == [{"id": created["id"], "by": "opponent"}]
