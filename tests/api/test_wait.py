"""The view alone, as under `runserver`. tests/server/test_waiting.py covers parked waits."""

import pytest

from tests.client import at_once, faults, ok


def test_a_change_that_landed_before_the_wait_is_not_missed(ada):
    game = ada.create()
    moved = ada.play(game, 0)
    assert ok(ada.wait(game, timeout=55)) == moved


def test_a_wait_that_times_out_gives_the_unchanged_game(ada):
    game = ada.create(mode="local")
    assert ok(ada.wait(game, timeout=0)) == ok(ada.wait(game, timeout=1)) == game


@pytest.mark.django_db(transaction=True)
def test_a_wait_sees_a_move_made_while_it_waits(ada, bob):
    game = ada.host(bob)
    seen, _ = at_once(lambda: ok(bob.wait(game)), lambda: ada.play(game, 4))
    assert seen["board"] == "----X----"


@pytest.mark.parametrize(
    ("query", "field"), [("", "after"), ("after=-1", "after"), ("after=0&timeout=56", "timeout")]
)
def test_a_bad_query_is_named(ada, query, field):
    assert list(faults(ada.get(f"/games/{ada.create()['id']}/wait?{query}"))) == [field]
