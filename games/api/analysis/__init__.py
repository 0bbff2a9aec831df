"""What the engine knows, presented. These operations need no token and no database."""

from collections.abc import Callable
from typing import Any

from drf_spectacular.utils import extend_schema

from games.api.endpoint import Method, StrictEndpoint, operation
from games.engine.board import Board
from games.models import Status


def analysis(name: str, summary: str, **options: Any) -> Callable[[Method], Method]:
    """Declares an open operation whose answer may be cached for a day."""
    cache_control = "public, max-age=86400"
    return operation(name, summary, needs_token=False, cache_control=cache_control, **options)


@extend_schema(tags=["analysis"])
class AnalysisEndpoint(StrictEndpoint):
    pass


def status_of(board: Board) -> Status:
    if not board.finished:
        return Status.IN_PROGRESS
    return Status.WON if board.winner else Status.DRAWN
