import re
from hashlib import sha256

import pytest

from games.models import Game, Player, Round, Score, Token
from tests.client import X_WINS, faults, ok, refused


def test_a_guest_gets_a_token_of_which_only_the_hash_is_kept(guest):
    me = guest().me
    assert list(me) == ["id", "name", "created_at", "account_id", "account_provider", "token"]
    assert me["name"] == ""
    assert re.fullmatch(r"nt_[\w-]{43}", me["token"])
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", me["created_at"])
    (stored,) = Token.objects.values()
    assert stored["hash"] == sha256(me["token"].encode()).hexdigest()
    assert me["token"] not in str(stored)


@pytest.mark.parametrize("name", ["", "Zoë", "🙂" * 40, "<b>x</b>", "'; DROP TABLE x; --"])
def test_a_name_is_kept_as_that_text(ada, name):
    assert ok(ada.patch("/players/me", json={"name": name}))["name"] == name
    assert ok(ada.get("/players/me")) == {
        "account_id": None,
        "account_provider": None,
        "id": ada.me["id"],
        "name": name,
        "created_at": ada.me["created_at"],
    }


@pytest.mark.parametrize("gap", ["\t", "\n", "\r", "\r\n", "\v", "\f", "\x85", "\u2028", "\u2029"])
def test_a_tab_or_a_line_break_in_a_name_becomes_a_space(ada, gap):
    answer = ada.patch("/players/me", json={"name": f"{gap}Ada{gap}King{gap}"})
    assert ok(answer)["name"] == "Ada King"


@pytest.mark.parametrize("name", ["x" * 41, 7, None, ["Ada"]])
def test_a_bad_name_changes_nothing(ada, name):
    assert "up to 40" in faults(ada.patch("/players/me", json={"name": name}))["name"]
    assert ok(ada.get("/players/me"))["name"] == "Ada"


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer nt_wrong", "Basic YTpi", "Bearer a b"])
def test_without_a_known_token_the_answer_says_how_to_get_one(ada, header):
    response = ada.get("/scores", headers={"Authorization": header})
    assert "POST /api/v1/players" in refused(response, 401, "unauthenticated")["detail"]
    assert response.headers["WWW-Authenticate"].startswith("Bearer realm=")


def test_the_scheme_may_be_in_any_case_and_answers_are_not_stored(ada):
    response = ada.get("/players/me", headers={"Authorization": f"bearer  {ada.me['token']}"})
    assert ok(response)["id"] == ada.me["id"]
    assert response.headers["Cache-Control"] == "no-store"


def test_open_endpoints_ignore_a_bad_token(anyone, db):
    anyone.headers["Authorization"] = "Bearer nt_wrong"
    ok(anyone.post("/players"), 201)
    ok(anyone.get("/difficulties"))


def test_deleting_yourself_erases_everything_unshared(ada):
    ada.win()
    ada.create(mode="remote")
    ada.play(ada.create(mode="local"), *X_WINS)
    ok(ada.delete("/players/me"), 204)
    refused(ada.get("/players/me"), 401, "unauthenticated")
    assert [model.objects.count() for model in (Player, Game, Round, Score)] == [0, 0, 0, 0]


@pytest.mark.parametrize("host_leaves", [True, False])
def test_leaving_a_shared_game_resigns_and_keeps_the_others_records(ada, bob, host_leaves):
    game = ada.host(bob, *X_WINS)
    for player in (ada, bob):
        ok(player.change(game, "restart"))
    leaver, stayer = (ada, bob) if host_leaves else (bob, ada)
    ok(leaver.delete("/players/me"), 204)

    game = stayer.read(game)
    assert (game["ending"], game["winner"]) == ("resignation", game["you"])
    assert game["remote"]["opponent_player"] is None
    assert stayer.tally() == ((1, 1, 0) if host_leaves else (2, 0, 0))
    rounds = stayer.results("/rounds")
    assert [(row["number"], row["opponent_player"]) for row in rounds] == [(2, None), (1, None)]
    assert [row["you"] for row in rounds] == (["X", "O"] if host_leaves else ["O", "X"])
    refused(stayer.change(game, "restart"), 409, "opponent_left")

    ok(stayer.delete("/players/me"), 204)
    assert not Game.objects.exists()
