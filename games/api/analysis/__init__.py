"""What the engine knows, presented. These operations need no token and no database."""

from functools import partial

from drf_spectacular.utils import extend_schema

from games.api.endpoint import Endpoint, operation
from games.engine.board import Board
from games.models import Status

analysis = partial(operation, needs_token=False, cache_control="public, max-age=86400")


@extend_schema(tags=["analysis"])
class AnalysisEndpoint(Endpoint):
    pass


def status_of(board: Board) -> Status:
    if not board.finished:
        return Status.IN_PROGRESS
    return Status.WON if board.winner else Status.DRAWN
