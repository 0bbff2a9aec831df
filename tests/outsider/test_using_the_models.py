import pytest
from django.apps import apps
from django.db import connection
from django.db.models.signals import post_save

from games import lobby, play, players
from games.engine.variants import VARIANTS
from games.models import Game, Player, Rating, Round, Score, StaleGame
from tests.client import X_WINS, faults, ok
from tests.outsider.misere import Misere
from tests.steps import LONG_AGO


@pytest.fixture
def player(db):
    return players.create()[0]


@pytest.fixture
def saved():
    senders = []

    def note(sender, **_):
        senders.append(sender)

    post_save.connect(note)
    yield senders
    post_save.disconnect(note)


def test_what_happens_once_a_round_sends_its_signals(ada, bob, saved):
    game, x, _ = ada.meet(bob, *X_WINS[:-1])
    saved.clear()
    x.play(game, X_WINS[-1])
    assert set(saved) == {Game, Round, Score, Rating}
    saved.clear()
    ok(ada.post("/scores/reset"))
    ok(ada.patch("/players/me", json={"name": "A"}))
    assert saved == [Score, Player]


def test_a_new_game_is_saved_and_then_saved_again(player):
    for game in (Game(owner=player, mode="local"), lobby.create(player=player, mode="local")):
        for square in (0, 4):
            game.moves += [square]
            game.save()
            assert Game.objects.get(id=game.id).moves == game.moves


def test_saving_a_stale_game_rewinds_no_move(player):
    stale = lobby.create(player=player, mode="local")
    play.move(game_id=stale.id, player=player, square=4)
    stale.created_at = LONG_AGO
    stale.save()
    assert Game.objects.values_list("squares", "version", "created_at").get() == (
        "4",
        1,
        LONG_AGO,
    )

    stale.refresh_from_db()
    stale.moves += [0]
    stale.save()
    play.move(game_id=stale.id, player=player, square=8)
    assert Game.objects.get().moves == [4, 0, 8]
    stale.moves += [1]
    with pytest.raises(StaleGame):
        stale.save()


def test_every_stored_row_passes_full_clean(ada, bob, settings):
    settings.WEBHOOK_URL = "http://127.0.0.1/"
    ada.win()
    ada.create(mode="local")
    ada.create(mode="remote")
    ada.meet(bob, *X_WINS)
    ada.match()
    ada.post("/link-codes")
    rows = [
        row for model in apps.get_app_config("games").get_models() for row in model.objects.all()
    ]
    for row in rows:
        row.full_clean()
    assert len({type(row) for row in rows}) >= 8


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no such cursors")
def test_server_side_cursors_which_dumpdata_uses(player, monkeypatch):
    monkeypatch.setitem(connection.settings_dict, "DISABLE_SERVER_SIDE_CURSORS", False)
    assert list(Player.objects.iterator()) == [player]


def test_a_variant_with_its_own_difficulties_is_played_scored_and_shown(
    ada, admin_client, monkeypatch
):
    monkeypatch.setitem(VARIANTS, "misere", Misere())
    assert ada.results("/variants")[-1]["difficulties"][1]["name"] == "wary"
    assert (
        "careless, wary"
        in faults(ada.post("/games", json={"variant": "misere", "difficulty": "hard"}))[
            "difficulty"
        ]
    )
    assert "In classic" in faults(ada.post("/games", json={"difficulty": "wary"}))["difficulty"]

    game = ada.create(variant="misere")
    assert game["difficulty"] == "careless"
    assert ok(ada.get(f"/games/{game['id']}/hint"))["reason"] == "avoid_line"
    game = ada.play(game, 8, 7, 3)
    assert (game["board"], game["winner"]) == ("OOOX---XX", "X")
    assert ada.results("/games") == [game]
    assert ok(ada.change(game, "restart", difficulty="wary"))["difficulty"] == "wary"

    (score,) = ok(ada.get("/scores", params={"variant": "misere"}))["by_opponent"]
    assert (score["opponent"], score["wins"]) == ("careless", 1)
    assert (
        "Player won as X" in admin_client.get("/admin/games/round/?difficulty__exact=careless").text
    )
    assert (
        "first_free"
        in admin_client.get(f"/admin/games/round/{Round.objects.get().id}/change/").text
    )
    assert "careless" in admin_client.get("/admin/").text
    assert ok(ada.post("/scores/reset", json={"opponent": "careless"}))["played"] == 0


def test_two_plain_saves_cannot_overwrite_each_others_move(player):
    lobby.create(player=player, mode="local")
    first, second = Game.objects.get(), Game.objects.get()
    first.moves, second.moves = [0], [4]
    first.save()
    with pytest.raises(StaleGame):
        second.save()
