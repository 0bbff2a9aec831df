"""Real threads, each with its own connection to a real database."""

import gc
import sqlite3
from collections import Counter
from contextlib import closing
from functools import partial
from threading import Barrier

import pytest
from django.db import connection

from games import players
from games.models import Game, Player, Round
from tests.client import BEATS_MEDIUM, X_WINS, at_once, ok, refused

pytestmark = pytest.mark.django_db(transaction=True)


def outcomes(responses):
    return Counter(r.json()["code"] if r.is_error else r.status_code for r in responses)


def test_a_slow_token_check_holds_up_no_other(ada, bob, monkeypatch):
    identify, both_checking = players.identify, Barrier(2, timeout=10)

    def identify_together(token):
        both_checking.wait()
        return identify(token)

    monkeypatch.setattr(players, "identify", identify_together)
    assert at_once(ada.tally, bob.tally) == [(0, 0, 0)] * 2


def test_32_racing_moves_change_the_game_once(ada):
    game = ada.create(mode="local")
    moves = [partial(ada.change, game, "moves", square=n % 8, version=0) for n in range(32)]
    # The winner's three twins are repeats.
    assert outcomes(at_once(*moves)) == {200: 4, "stale_version": 28}
    assert (ada.read(game)["version"], len(ada.read(game)["moves"])) == (1, 1)


def test_racing_moves_without_a_version_are_all_kept_or_refused(ada):
    game = ada.create(mode="local")
    answers = outcomes(
        at_once(*(partial(ada.change, game, "moves", square=n % 9) for n in range(32)))
    )
    game = ada.read(game)
    assert answers.keys() <= {200, "square_taken", "game_over"}
    assert answers[200] == game["version"] == len(game["moves"])
    assert Round.objects.count() == 1


def test_a_double_tap_on_the_winning_square_is_one_win(ada):
    fields, squares = BEATS_MEDIUM
    game = ada.play(ada.create(**fields), *squares[:-1])
    answers = at_once(*[partial(ada.change, game, "moves", square=squares[-1], version=3)] * 8)
    assert [ok(answer) for answer in answers] == [ada.read(game)] * 8
    assert ada.tally() == (1, 0, 0)


def test_rounds_ending_at_once_in_many_games_are_all_counted(ada, bob):
    games = [(host, host.host(friend)) for host, friend in [(ada, bob), (bob, ada)] * 8]
    answers = at_once(*(partial(host.change, game, "resign") for host, game in games))
    assert outcomes(answers) == {200: 16}
    assert ada.tally() == bob.tally() == (8, 8, 0)


def test_copies_of_one_creation_make_one_game(ada):
    answers = at_once(*[partial(ada.post, "/games", headers={"Idempotency-Key": "k"})] * 16)
    assert {ok(answer, 201)["id"] for answer in answers} == {str(Game.objects.get().id)}


def test_one_of_several_joiners_wins(ada, guest):
    game = ada.create(mode="remote")
    answers = at_once(*(partial(guest().join, game) for _ in range(8)))
    assert outcomes(answers) == {200: 1, "invite_used": 7}


def test_both_asking_for_a_rematch_at_once_makes_one_round(ada, bob):
    for _ in range(5):
        game = ada.host(bob, *X_WINS)
        asks = [partial(who.change, game, "restart", version=game["version"]) for who in (ada, bob)]
        assert outcomes(at_once(*asks)) == {200: 2}
        assert (ada.read(game)["round"], ada.read(game)["you"]) == (2, "O")


def test_a_timeout_seen_by_many_at_once_is_scored_once(ada, bob, travel):
    game = ada.host(bob, 0, 4, turn_seconds=5)
    travel(seconds=7)
    tallies = at_once(*[ada.tally, bob.tally] * 8, partial(ada.change, game, "moves", square=8))
    assert tallies[:-1] == [(0, 1, 0), (1, 0, 0)] * 8


def test_a_move_read_before_the_deadline_loses_to_a_timeout_written_first(
    ada, bob, travel, monkeypatch
):
    game = ada.host(bob, 0, 3, 1, 4, turn_seconds=5)
    save = Game.save

    def deadline_passes_before_the_write(game, **options):
        monkeypatch.setattr(Game, "save", save)
        travel(seconds=7)
        at_once(bob.tally)
        save(game, **options)

    monkeypatch.setattr(Game, "save", deadline_passes_before_the_write)
    assert outcomes([ada.change(game, "moves", square=2)]) == {"game_over": 1}
    assert (Round.objects.get().ending, ada.tally()) == ("timeout", (0, 1, 0))


def test_players_leaving_amid_play_never_deadlock_or_fail(guest):
    for _ in range(4):
        ada, bob, cy = guest(), guest(), guest()
        games = [ada.host(bob), bob.host(cy), cy.host(ada)]
        answers = at_once(
            *(partial(who.delete, "/players/me") for who in (ada, ada, bob)),
            *(partial(who.change, game, "resign") for who in (ada, bob, cy) for game in games),
            *(
                partial(who.post, path)
                for who in (ada, bob)
                for path in ("/games", "/scores/reset")
            ),
            partial(ada.join, cy.create(mode="remote")),
        )
        assert outcomes(answers).keys() <= {
            200,
            201,
            204,
            "unauthenticated",
            "not_found",
            "game_over",
        }
        assert sum(cy.tally()) == len(cy.results("/rounds")) >= 2
    assert Player.objects.count() == 4


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only its cursors lock when freed")
def test_a_locked_out_write_leaves_no_cursor_for_another_thread_to_free(ada, request, settings):
    def cursors():
        return sum(issubclass(type(thing), sqlite3.Cursor) for thing in gc.get_objects())

    game = ada.create()
    settings.LOCK_SECONDS = 0.1
    request.addfinalizer(connection.close)
    gc.collect()
    gc.disable()
    request.addfinalizer(gc.enable)
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as rival:
        rival.execute("BEGIN IMMEDIATE")
        before = cursors()
        refused(ada.change(game, "moves", square=0), 503, "unavailable")
        assert cursors() == before
