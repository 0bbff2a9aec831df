import pytest

from games.models import Game
from tests.client import faults, ok, refused

EXAMPLE = {
    "id": "6f1c0b0e-3b0a-4a53-9d1e-0c8f3f6a7b21",
    "mode": "computer",
    "difficulty": "hard",
    "you": "X",
    "round": 1,
    "version": 1,
    "status": "in_progress",
    "message": "Player X's Turn",
    "board": "X---O----",
    "turn": "X",
    "legal_squares": [1, 2, 3, 5, 6, 7, 8],
    "moves": [
        {"mark": "X", "square": 0, "reason": None},
        {"mark": "O", "square": 4, "reason": "safe_most_lines"},
    ],
    "winner": None,
    "winning_lines": [],
    "ending": None,
    "remote": None,
    "variant": "classic",
    "size": 3,
    "small_boards": None,
    "created_at": "2026-01-31T09:30:00Z",
    "updated_at": "2026-01-31T09:30:04Z",
}


def test_a_default_game_and_its_first_move_are_answered_in_full(ada):
    response = ada.post("/games")
    game = ok(response, 201)
    assert response.headers["Location"] == f"/api/v1/games/{game['id']}"
    assert (game["version"], game["board"], game["moves"]) == (0, "---------", [])
    game = ada.play(game, 0)
    assert game == EXAMPLE | {name: game[name] for name in ("id", "created_at", "updated_at")}
    assert ada.read(game) == game


def test_as_o_the_computer_has_already_opened(ada):
    game = ada.create(mark="O")
    assert (game["board"], game["you"], game["turn"], game["version"]) == ("----X----", "O", "O", 0)
    assert game["moves"] == [{"mark": "X", "square": 4, "reason": "safe_most_lines"}]


def test_a_seed_makes_play_repeatable_and_without_one_it_varies(ada):
    def openings(**fields):
        return {ada.create(difficulty="beginner", mark="O", **fields)["board"] for _ in range(12)}

    assert len(openings(seed=0)) == 1
    assert len(openings()) > 1


@pytest.mark.parametrize(
    ("mode", "field", "value"),
    [
        ("computer", "turn_seconds", 60),
        *[("local", "difficulty", "easy"), ("local", "mark", "X"), ("local", "seed", 0)],
        *[("local", "turn_seconds", 60), ("remote", "difficulty", "easy"), ("remote", "seed", 0)],
        *[("computer", "seed", -1), ("computer", "seed", 2**31), ("computer", "mark", "Z")],
        *[("remote", "turn_seconds", 4), ("remote", "turn_seconds", 604_801)],
    ],
)
def test_a_field_that_does_not_fit_is_named(ada, mode, field, value):
    assert list(faults(ada.post("/games", json={"mode": mode, field: value}))) == [field]
    assert not Game.objects.exists()


def test_one_player_can_neither_see_nor_touch_anothers_game(ada, bob):
    game = ada.play(ada.create(), 0)
    path = f"/games/{game['id']}"
    attempts = [
        *(bob.get(path), bob.delete(path), bob.wait(game), bob.change(game, "moves", square=1)),
        *(bob.change(game, action) for action in ("restart", "undo", "resign")),
        bob.get("/rounds", params={"game_id": game["id"]}),
    ]
    unknown = refused(bob.get(f"/games/{ada.me['id']}"), 404, "not_found")
    assert all(refused(attempt, 404, "not_found") == unknown for attempt in attempts)
    assert bob.results("/games") == []
    assert ada.read(game) == game


def test_games_are_listed_last_created_first_in_pages_that_stay_put(ada, bob):
    games = [ada.create(), bob.host(ada), ada.create(mode="local"), ada.host(bob)]
    first = ok(ada.get("/games?limit=2"))
    ada.create()
    last = ok(ada.get("/games", params={"limit": 2, "cursor": first["next_cursor"]}))
    assert first["results"] + last["results"] == [ada.read(game) for game in reversed(games)]
    assert last["next_cursor"] is None


def test_a_page_holds_twenty_and_splits_games_made_at_one_instant(ada):
    ids = {ada.create()["id"] for _ in range(21)}
    Game.objects.update(created_at=Game.objects.first().created_at)
    first = ok(ada.get("/games"))
    (last,) = ada.results("/games", cursor=first["next_cursor"])
    assert {game["id"] for game in [*first["results"], last]} == ids


def test_games_are_filtered_by_status_and_mode(ada):
    won, local = ada.win(), ada.create(mode="local")
    assert ada.results("/games", status="won") == [won]
    assert ada.results("/games", mode="Local") == [local]
    assert ada.results("/games", mode="local", status="won") == []


@pytest.mark.parametrize(
    "query", ["limit=0", "limit=101", "status=lost", "cursor=x", "cursor=é", "page=2"]
)
def test_a_bad_query_is_named(ada, query):
    assert list(faults(ada.get(f"/games?{query}"))) == [query.partition("=")[0]]


def keyed(player, key="k", **fields):
    return player.post("/games", json=fields, headers={"Idempotency-Key": key})


def test_a_resent_creation_gives_that_game_as_it_now_is(ada, bob):
    game = ada.play(ok(keyed(ada, difficulty="easy"), 201), 0)
    game = ok(ada.change(game, "restart", difficulty="master", mark="O"))
    assert ok(keyed(ada, difficulty="Easy", seed=None, mark="x"), 201) == game
    assert ok(keyed(bob, difficulty="easy"), 201)["id"] != game["id"]


@pytest.mark.parametrize("other", [{"seed": 1}, {"mark": "O"}, {"mode": "local"}])
def test_a_key_cannot_be_used_for_other_fields(ada, other):
    ok(keyed(ada), 201)
    refused(keyed(ada, **other), 422, "idempotency_key_reused")
    assert Game.objects.count() == 1


def test_a_failed_request_uses_up_no_key_and_an_expired_invite_is_not_made_again(ada, travel):
    faults(keyed(ada, mode="remote", seed=1))
    ok(keyed(ada, mode="remote"), 201)
    travel(hours=25)
    refused(keyed(ada, mode="remote"), 404, "not_found")


@pytest.mark.parametrize("key", [b"", b"k" * 256, b"\x7f", b"a\tb"])
def test_a_bad_key_is_named(ada, key):
    assert list(faults(keyed(ada, key))) == ["Idempotency-Key"]
