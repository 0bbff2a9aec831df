"""The rules beside OpenSpiel's. It has no wheel for some machines, so `make test` leaves it out."""

import pytest

from benchmarks.referee import Referee
from games.engine.variants import VARIANTS
from tests.boards import random_game


@pytest.mark.parametrize(("name", "games"), [*zip(VARIANTS, [30, 40, 5, 20], strict=True)])
def test_random_games_agree_with_openspiel(name, games):
    for seed in range(games):
        referee = Referee(name)
        for position, square in random_game(name, seed):
            assert list(position.legal_squares) == referee.legal_squares()
            referee.play(square)
        end = position.play(square)
        assert (referee.state.is_terminal(), referee.winner) == (True, end.winner)
        assert (list(end.legal_squares), bool(end.winning_lines)) == ([], bool(end.winner))
