"""What the engine knows, presented. These operations need no token and no database."""

from functools import partial

from games.api.endpoint import operation
from games.engine.board import Board
from games.models import Status

analysis = partial(operation, needs_token=False, cache_control="public, max-age=86400")


def status_of(board: Board) -> Status:
    if not board.finished:
        return Status.IN_PROGRESS
    return Status.WON if board.winner else Status.DRAWN
