import pytest

from games.engine.variants import VARIANTS, search
from games.models import Round, play
from tests.client import faults, ok, refused

pytestmark = pytest.mark.usefixtures("db")
every_variant = pytest.mark.parametrize("variant", VARIANTS)


def test_they_are_listed_classic_first(anyone):
    listed = [
        (one["name"], one["size"], len(one["difficulties"])) for one in anyone.results("/variants")
    ]
    assert listed == [
        ("classic", 3, 6),
        ("five_by_five", 5, 4),
        ("gomoku", 15, 4),
        ("ultimate", 9, 4),
    ]


@every_variant
def test_a_whole_round_against_the_computer(ada, admin_client, variant):
    game = ada.create(variant=variant, difficulty="medium", mark="O", seed=1)
    last = game["legal_squares"][-1]
    replied = ada.play(game, last)
    assert ok(ada.change(game, "undo"))["board"] == game["board"]
    game = ada.play(game, last)
    assert game["board"] == replied["board"]
    while not game["ending"]:
        game = ada.play(game, game["legal_squares"][-1])
    assert (game["winner"], len(game["board"])) == ("X", game["size"] ** 2)
    assert [bool(move["reason"]) for move in game["moves"]] == [
        m["mark"] == "X" for m in game["moves"]
    ]
    assert (game["small_boards"] is None) == (variant != "ultimate")
    (finished,) = ada.results("/rounds", variant=variant)
    assert finished["squares"] == [move["square"] for move in game["moves"]]
    assert (finished["board"], finished["size"]) == (game["board"], game["size"])
    page = admin_client.get(f"/admin/games/round/{Round.objects.get().id}/change/").text
    assert page.count('<text class="order') == page.count(" takes ") == len(game["moves"])
    assert game["board"] in admin_client.get(f"/admin/games/round/?variant__exact={variant}").text
    again = ok(ada.change(game, "restart", mark="X"))
    assert (again["variant"], again["moves"]) == (variant, [])


@every_variant
def test_a_remote_rounds_clock_starts_after_two_moves(ada, bob, travel, variant):
    game = ada.host(bob, 0, variant=variant)
    assert (game["remote"]["deadline"], len(ok(bob.get("/inbox"))["games"])) == (None, 1)
    refused(ada.get(f"/games/{game['id']}/hint"), 409, "wrong_mode")
    bob.play(game, 1)
    travel(days=2)
    assert (ada.read(game)["ending"], bob.tally()) == ("timeout", (1, 0, 0))


@every_variant
@pytest.mark.parametrize("square", [None, -1, 999, 4.5])
def test_a_square_off_the_board_gets_its_range(ada, variant, square):
    game = ada.create(variant=variant, mode="local")
    response = ada.change(game, "moves", square=square or len(game["board"]))
    assert faults(response) == {"square": f"Squares are 0 to {len(game['board']) - 1}."}


def test_an_empty_square_may_be_closed(ada):
    game = ada.play(ada.create(variant="ultimate", mode="local"), 40)
    assert refused(ada.change(game, "moves", square=0), 409, "square_closed")["game"] == game
    refused(ada.change(game, "moves", square=40), 409, "square_taken")


def test_a_difficulty_that_the_variant_lacks(ada):
    game, master = ada.create(variant="gomoku"), {"difficulty": "master"}
    for response in (
        ada.post("/games", json={"variant": "gomoku", **master}),
        ada.change(game, "restart", **master),
    ):
        assert faults(response)["difficulty"].endswith(": beginner, easy, medium, hard.")


def test_a_key_is_for_one_variant(ada):
    key = {"Idempotency-Key": "k"}
    game = ok(ada.post("/games", headers=key), 201)
    assert ok(ada.post("/games", json={"variant": "classic"}, headers=key), 201) == game
    refused(
        ada.post("/games", json={"variant": "gomoku"}, headers=key), 422, "idempotency_key_reused"
    )


def test_scores_and_lists_are_by_variant_or_all_together(ada):
    for variant in ("classic", "gomoku", "gomoku"):
        ok(ada.change(ada.create(variant=variant), "resign"))
    assert [row["losses"] for row in ok(ada.get("/scores"))["by_opponent"]] == [3]
    assert ok(ada.get("/scores?variant=gomoku"))["losses"] == 2
    assert [len(ada.results(path, variant="classic")) for path in ("/games", "/rounds")] == [1, 1]
    assert ok(ada.post("/scores/reset", json={"variant": "gomoku"}))["losses"] == 1


@every_variant
def test_a_hint_is_a_legal_square_and_changes_nothing(ada, variant):
    game = ada.create(variant=variant)
    hint = ok(ada.get(f"/games/{game['id']}/hint"))
    assert (hint["square"] in game["legal_squares"], hint["explanation"].count(".")) == (True, 1)
    ok(ada.change(game, "resign", version=0))
    refused(ada.get(f"/games/{game['id']}/hint"), 409, "game_over")


def test_a_hint_has_a_code_for_its_sentence_and_the_lines_that_it_names(ada):
    for variant, effect, lines in [("classic", "block", [[0, 1, 2]]), ("gomoku", "best_guess", [])]:
        game = ada.play(ada.create(mode="local", variant=variant), 0, 4, 1)
        hint = ok(ada.get(f"/games/{game['id']}/hint"))
        assert (hint["effect"], hint["lines"]) == (effect, lines)


def test_reading_runs_no_search(ada, monkeypatch):
    game = ada.play(ada.create(variant="five_by_five"), 0)
    monkeypatch.delattr(search.Search, "best")
    play._reasons.cache_clear()
    assert ada.read(game)["moves"][1]["reason"] == "search"
