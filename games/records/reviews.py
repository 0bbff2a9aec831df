"""Looking back at one finished round."""

from contextlib import nullcontext
from itertools import pairwise
from typing import NamedTuple
from uuid import UUID

from games import refusals, scheduling
from games.engine.board import Mark
from games.engine.variants.base import Position
from games.engine.variants.reviews import turning_point
from games.engine.variants.ultimate import Ultimate
from games.models import Play, Player, Round
from games.storage import store


class PastMove(NamedTuple):
    mark: Mark
    square: int
    small_boards: str | None  # This is their state after the move.
    next_board: int | None
    mistake: bool
    reason: str | None
    explanation: str | None
    better_square: int | None
    turning_point: bool


def one_round(*, player: Player, game_id: UUID, number: int) -> Round:
    game = store.load_for_its_rounds(game_id, player)
    finished = game.rounds.filter(number=number).first()
    if finished is None:
        raise refusals.NO_SUCH_ROUND()
    return finished


def reviewed_moves(play: Play) -> list[PastMove]:
    """Returns each move with its verdict, and with the one that decided the round marked."""
    squares = play.moves
    with nullcontext() if play.rules.solved else scheduling.scheduler.search():
        positions = play.rules.replay(squares)
        reviews = play.rules.review(squares)
    winner = Mark(play.winner) if play.winner else None
    # The admin also reviews rounds that are unfinished, which nothing has decided yet.
    deciding_move = turning_point(reviews, winner) if play.ending else None
    return [
        PastMove(
            mark=before.mover,
            square=squares[number],
            small_boards=after.small_boards,
            next_board=_next_board(after),
            turning_point=number == deciding_move,
            **reviews[number]._asdict(),
        )
        for number, (before, after) in enumerate(pairwise(positions))
    ]


def _next_board(position: Position) -> int | None:
    """The small board to which the mover is confined, if there is one."""
    if isinstance(position, Ultimate) and not position.finished:
        return position.sent_to
    return None
