"""What a profile screen shows: scores by variant, the way to a rank, and each round's rating."""

from tests.client import X_WINS, ok


def test_scores_are_also_given_for_each_variant_played(ada, bob):
    ok(ada.change(ada.create(variant="gomoku"), "resign"))
    ada.win()
    ada.host(bob, *X_WINS)
    classic = {"variant": "classic", "played": 2, "wins": 2, "losses": 0, "draws": 0}
    gomoku = {"variant": "gomoku", "played": 1, "wins": 0, "losses": 1, "draws": 0}
    assert ok(ada.get("/scores"))["by_variant"] == [classic, gomoku]
    assert ok(ada.get("/scores", params={"variant": "gomoku"}))["by_variant"] == [gomoku]
    assert ok(ada.post("/scores/reset", json={"variant": "gomoku"}))["by_variant"] == [classic]


def test_only_a_new_opponent_brings_a_rank_nearer(ada, bob, guest):
    needed = []
    for opponent in [bob, bob, *(guest() for _ in range(5))]:
        ada.meet(opponent, *X_WINS)
        (rating,) = ada.results("/ratings")
        needed.append(rating["opponents_needed"])
        assert (rating["rank"] is None) == (rating["opponents_needed"] > 0)
    assert needed == [4, 4, 3, 2, 1, 0, 0]


def test_a_round_keeps_its_rating_change_through_a_rematch(ada, bob):
    game, x, o = ada.meet(bob, *X_WINS)
    for action, player in [("restart", x), ("restart", o), ("resign", x)]:
        ok(player.change(game, action))
    assert [one["rating_change"] for one in x.results("/rounds")] == [None, 16]
    assert [one["rating_change"] for one in o.results("/rounds")] == [None, -16]
