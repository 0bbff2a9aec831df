from tests.client import X_WINS, faults, ok

EXAMPLE = {
    "number": 1,
    "mode": "computer",
    "difficulty": "medium",
    "you": "X",
    "opponent_player": None,
    "board": "X-OOO-XXX",
    "squares": [0, 4, 8, 2, 6, 3, 7],
    "winner": "X",
    "ending": "line",
    "variant": "classic",
    "size": 3,
    "winning_lines": [[6, 7, 8]],
    "small_boards": None,
    "finished_at": "2026-01-31T09:30:20Z",
}


def test_a_finished_round_is_answered_in_full(ada):
    game = ada.win()
    ok(ada.change(game, "restart", difficulty="easy", mark="O"))
    expected = EXAMPLE | {
        "game_id": game["id"],
        "finished_at": game["updated_at"],
        "rating_change": None,
    }
    assert ada.results("/rounds") == [expected]


def test_rounds_of_every_mode_are_paged_newest_first(ada, bob):
    games = [ada.win(), ada.play(ada.create(mode="local"), *X_WINS), bob.host(ada, *X_WINS)]
    bob.win()
    first = ok(ada.get("/rounds?limit=1"))
    rest = ok(ada.get("/rounds", params={"limit": 2, "cursor": first["next_cursor"]}))
    rounds = first["results"] + rest["results"]
    assert [row["game_id"] for row in rounds] == [game["id"] for game in reversed(games)]
    assert [row["you"] for row in rounds] == ["O", None, "X"]
    opponents = [row["opponent_player"] for row in rounds]
    assert opponents == [{"id": bob.me["id"], "name": "Bob"}, None, None]
    assert rest["next_cursor"] is None
    assert list(faults(ada.get("/games", params={"cursor": first["next_cursor"]}))) == ["cursor"]


def test_rounds_are_filtered_by_game(ada):
    game, _ = ada.win(), ada.win()
    for action in ("restart", "restart", "resign"):
        ok(ada.change(game, action))
    assert [row["number"] for row in ada.results("/rounds", game_id=game["id"].upper())] == [3, 1]
    assert "UUID" in faults(ada.get("/rounds?game_id=7"))["game_id"]


def test_every_rounds_squares_lead_straight_to_its_review(ada):
    ada.win()
    ok(ada.change(ada.create(), "resign"))
    rounds = ada.results("/rounds")
    reviews = [ok(ada.get(f"/reviews/{','.join(map(str, row['squares']))}")) for row in rounds]
    assert [review["board"] for review in reviews] == ["---------", "X-OOO-XXX"]
