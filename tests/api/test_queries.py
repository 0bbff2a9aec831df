"""What each hot endpoint costs. One query of each count finds the token's player."""

import pytest

from tests.client import BEATS_MEDIUM, X_WINS
from tests.spies import queries


def test_a_move_is_one_read_and_one_write(ada):
    game = ada.create()
    assert queries(lambda: ada.play(game, 0)) == 3
    assert queries(lambda: ada.change(game, "restart")) == 3
    assert queries(lambda: ada.read(game)) == 2
    assert queries(ada.create) == 3


def test_a_last_move_also_writes_the_round_and_reads_and_writes_the_score(ada):
    ada.win()
    fields, squares = BEATS_MEDIUM
    game = ada.play(ada.create(**fields), *squares[:-1])
    assert queries(lambda: ada.play(game, squares[-1])) == 6


def test_a_remote_game_also_reads_the_opponents_name_and_reads_and_writes_two_feeds(ada, bob):
    game = ada.host(bob)
    assert queries(lambda: ada.play(game, 0)) == 8
    assert queries(lambda: ada.wait(game)) == 3


@pytest.mark.parametrize("rows", [1, 5])
def test_lists_cost_the_same_however_long(ada, guest, rows):
    for _ in range(rows):
        ada.host(guest(), *X_WINS)
    assert queries(lambda: ada.results("/games")) == 5
    assert queries(lambda: ada.results("/rounds")) == 5
    assert queries(ada.tally) == 3


def test_the_inbox_reads_its_opponents_once(ada, bob):
    ada.host(bob)
    assert queries(lambda: ada.get("/inbox")) == 5
