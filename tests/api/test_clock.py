from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from games.models import Round
from tests.client import ok, refused


def test_the_clock_starts_once_both_have_moved(ada, bob, travel):
    game = ada.host(bob, 0, turn_seconds=60)
    travel(days=9)
    assert ada.read(game) == game
    assert game["remote"]["deadline"] is None

    for player, square in [(bob, 4), (ada, 8)]:
        earliest = timezone.now() + timedelta(seconds=60)
        deadline = datetime.fromisoformat(player.play(game, square)["remote"]["deadline"])
        assert earliest <= deadline <= timezone.now() + timedelta(seconds=61)
        travel(seconds=30)


@pytest.mark.parametrize("who", ["ada", "bob"])
@pytest.mark.parametrize(
    "request_line",
    [
        *("GET /games/{id}", "GET /games/{id}/wait?after=3", "GET /games", "GET /scores"),
        *("GET /rounds", "GET /rounds?game_id={id}", "POST /games/{id}/resign"),
        "DELETE /games/{id}",
    ],
)
def test_whoever_next_looks_commits_the_timeout_once(ada, bob, travel, who, request_line):
    before = ada.host(bob, 0, 4, turn_seconds=5)
    travel(seconds=7)
    {"ada": ada, "bob": bob}[who].request(*request_line.format(id=before["id"]).split())
    assert Round.objects.get().finished_at == datetime.fromisoformat(before["remote"]["deadline"])

    game = {"ada": bob, "bob": ada}[who].read(before)
    assert (game["winner"], game["ending"], game["version"]) == ("O", "timeout", 4)
    assert (ada.tally(), bob.tally()) == ((0, 1, 0), (1, 0, 0))


def test_a_late_move_is_refused_and_the_timeout_stands(ada, bob, travel):
    game = ada.host(bob, 0, 4, turn_seconds=5)
    travel(seconds=7)
    problem = refused(ada.change(game, "moves", square=8), 409, "game_over")
    assert (problem["game"]["board"], Round.objects.get().ending) == ("X---O----", "timeout")


def test_a_reset_clears_a_timeout_that_was_already_due(ada, bob, travel):
    ada.host(bob, 0, 4, turn_seconds=5)
    travel(seconds=7)
    assert ok(ada.post("/scores/reset"))["played"] == 0
    assert (ada.tally(), bob.tally()) == ((0, 0, 0), (1, 0, 0))


def test_a_player_who_leaves_after_winning_on_time_has_not_resigned(ada, bob, travel):
    ada.host(bob, 0, 4, turn_seconds=5)
    travel(seconds=7)
    ok(bob.delete("/players/me"), 204)
    assert ada.tally() == (0, 1, 0)
