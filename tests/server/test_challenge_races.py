"""Challenges and searches that race on two instances. CI also runs these on PostgreSQL."""

from collections import Counter
from functools import partial

import pytest

from tests.client import at_once, ok, refused
from tests.follower import Follower
from tests.server.instances import wait_for_erasures
from tests.servers import answer_on, raw
from tests.steps import ask, challenge, delete

pytestmark = pytest.mark.slow

TRIES = 8


def open_games(player):
    return [game for game in Follower(player).games.values() if not game["ending"]]


@pytest.mark.parametrize("race", ["a double tap", "each challenges the other"])
def test_racing_challenges_make_one_game(acquaintances, race):
    for _ in range(TRIES):
        ada, bob = acquaintances()
        second = (ada[1], bob[1]) if race == "a double tap" else (bob[1], ada[1])
        answers = at_once(*[partial(ask, ada[0], bob[0]), partial(ask, *second)] * 2)
        assert Counter(answer.status_code for answer in answers) == {201: 1, 409: 3}
        ids = {(answer.json().get("game") or answer.json())["id"] for answer in answers}
        for player in (ada, bob):
            assert {game["id"] for game in open_games(player[0])} == ids
        ok(delete(bob[0], {"id": ids.pop()}), 204)


def test_accepting_against_withdrawing(acquaintances):
    for _ in range(TRIES):
        ada, bob = acquaintances()
        game = challenge(ada[0], bob[0])
        adas_app, bobs_app = Follower(ada[0]), Follower(bob[0])
        joined, withdrawn = at_once(partial(bob[1].join, game), partial(delete, ada[0], game))
        if joined.status_code == 200:
            refused(withdrawn, 409, "game_has_history")
            assert adas_app.news() == ([ada[0].read(game)], [])
            assert bobs_app.news() == ([joined.json()], [])
        else:
            assert (joined.status_code, withdrawn.status_code) == (404, 204)
            assert adas_app.news() == ([], [{"id": game["id"], "by": "you"}])
            assert bobs_app.news() == ([], [{"id": game["id"], "by": "opponent"}])


def test_racing_offers_of_a_rematch_cannot_pass_the_limit(acquaintances):
    ada, bob = acquaintances()
    games = [ok(ada[0].change(ada[0].host(bob[0]), "resign")) for _ in range(14)]
    offers = [partial(ada[number % 2].change, one, "restart") for number, one in enumerate(games)]
    assert Counter(answer.status_code for answer in at_once(*offers)) == {200: 10, 429: 4}


@pytest.mark.parametrize("blocker", ["challenger", "challenged"])
def test_accepting_against_blocking(acquaintances, blocker):
    for _ in range(TRIES):
        ada, bob = acquaintances()
        game = challenge(ada[0], bob[0])
        app = Follower(bob[0])
        one, other = (ada, bob) if blocker == "challenger" else (bob, ada)
        block = partial(one[0].put, f"/blocks/{other[0].me['id']}")
        joined, blocked = at_once(partial(bob[1].join, game), block)
        ok(blocked, 204)
        games, removed = app.news()
        if joined.status_code == 200:
            assert ([one["status"] for one in games], removed) == (["in_progress"], [])
            ok(bob[0].change(game, "resign"))
        else:
            refused(joined, 404, "not_found")
            assert (games, removed) == ([], [{"id": game["id"], "by": None}])
            assert ada[0].read(game)["version"] == 0
            ok(delete(ada[0], game), 204)


def test_challenging_against_blocking(acquaintances):
    for _ in range(TRIES):
        ada, bob = acquaintances()
        app = Follower(bob[0])
        block = partial(bob[1].put, f"/blocks/{ada[0].me['id']}")
        game, _ = at_once(partial(challenge, ada[0], bob[0]), block)
        app.ask()
        assert game["id"] not in app.games
        refused(bob[0].get(f"/games/{game['id']}"), 404, "not_found")


@pytest.mark.parametrize("leaver", ["challenger", "challenged"])
@pytest.mark.parametrize("action", ["accept", "challenge"])
def test_accepting_or_challenging_against_erasing(instances, acquaintances, leaver, action):
    for _ in range(TRIES // 2):
        ada, bob = acquaintances()
        leaving, staying = (ada, bob) if leaver == "challenger" else (bob, ada)
        request = partial(ask, ada[1], bob[1])
        if action == "accept":
            request = partial(bob[1].join, challenge(ada[0], bob[0]))
        answer, erased = at_once(request, partial(leaving[0].delete, "/players/me"))
        assert answer.status_code in (200, 201, 401, 404)
        ok(erased, 204)
        wait_for_erasures(instances)
        assert open_games(staying[0]) == []


def test_a_block_ends_the_challenged_players_wait(instances, acquaintances):
    ada, bob = acquaintances()
    game = challenge(ada[0], bob[0])
    line = f"GET /api/v1/games/{game['id']}/wait?after=0&timeout=55"
    with instances[0].connect(raw(bob[0], line)) as waiting:
        bob[0].read(game)  # It is queued behind the wait, which is parked by now.
        ok(ada[1].put(f"/blocks/{bob[0].me['id']}"), 204)
        refused(answer_on(waiting), 404, "not_found")


def test_searches_with_different_clocks(acquaintances):
    """Both tap twice for each of seven clocks, and then resign all their rated rounds at once."""
    for first in range(1000, 1030, 10):
        ada, bob = acquaintances()
        taps = [
            partial(client.post, "/games/match", json={"turn_seconds": seconds})
            for seconds in range(first, first + 7)
            for client in (*ada, *bob)
        ]
        assert {answer.status_code for answer in at_once(*taps)} == {200, 409}
        for player in (ada, bob):
            clocks = [game["remote"]["turn_seconds"] for game in open_games(player[0])]
            assert len(clocks) == len(set(clocks)) == 5

        playing = [game for game in open_games(ada[0]) if game["status"] == "in_progress"]
        resignations = [partial(ada[n % 2].change, one, "resign") for n, one in enumerate(playing)]
        lost = sum(ok(answer)["remote"]["rating_change"] for answer in at_once(*resignations))
        ratings = [player[0].results("/ratings")[0] for player in (ada, bob)]
        assert [(one["rating"], one["played"]) for one in ratings] == [
            (1500 + lost, len(playing)),
            (1500 - lost, len(playing)),
        ]
        for player in (ada, bob):
            for search in open_games(player[0]):
                ok(delete(player[0], search), 204)
