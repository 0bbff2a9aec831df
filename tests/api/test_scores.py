import pytest

from tests.client import DRAW, X_WINS, faults, ok


def counts(played, wins, losses, draws):
    return {"played": played, "wins": wins, "losses": losses, "draws": draws}


@pytest.fixture
def veteran(ada, bob):
    ada.host(bob, *DRAW)
    ada.play(ada.create(difficulty="hard"), 0, 1, 8)
    ada.win()
    ada.win()
    return ada


def test_scores_are_totalled_and_listed_weakest_first_with_humans_last(veteran):
    assert ok(veteran.get("/scores")) == counts(4, 2, 1, 1) | {
        "by_opponent": [
            {"opponent": "medium", **counts(2, 2, 0, 0)},
            {"opponent": "hard", **counts(1, 0, 1, 0)},
            {"opponent": "human", **counts(1, 0, 0, 1)},
        ],
        "by_variant": [{"variant": "classic", **counts(4, 2, 1, 1)}],
    }


def test_neither_an_unfinished_nor_a_local_round_counts(ada):
    ada.play(ada.create(), 0)
    ada.play(ada.create(mode="local"), *X_WINS)
    assert ok(ada.get("/scores")) == counts(0, 0, 0, 0) | {"by_opponent": [], "by_variant": []}


def test_one_opponent_can_be_reset(veteran):
    assert list(faults(veteran.post("/scores/reset", json={"opponent": "all"}))) == ["opponent"]
    scores = ok(veteran.post("/scores/reset", json={"opponent": "Medium"}))
    assert [row["opponent"] for row in scores["by_opponent"]] == ["hard", "human"]


def test_a_reset_touches_no_game_no_round_and_nobody_else(veteran, bob):
    before = veteran.results("/games"), veteran.results("/rounds"), bob.tally()
    assert ok(veteran.post("/scores/reset")) == counts(0, 0, 0, 0) | {
        "by_opponent": [],
        "by_variant": [],
    }
    assert (veteran.results("/games"), veteran.results("/rounds"), bob.tally()) == before
    veteran.win()
    assert veteran.tally() == (1, 0, 0)
