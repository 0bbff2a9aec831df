"""Optimistic locking: a game is written only if its version is still the one that was read.

Whoever loses that race gets `StaleGame`, and reads the game again.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import ParamSpec, TypeVar

from django.db import transaction

P = ParamSpec("P")
T = TypeVar("T")

MAX_TRIES = 100


class StaleGame(Exception):
    """The game has been changed or deleted since this copy was read. Nothing was written."""

    def __init__(self, game: object) -> None:
        super().__init__(f"{game} has changed since it was read. Read it again.")


def retry_if_stale(function: Callable[P, T]) -> Callable[P, T]:
    """Calls the function again if it loses a race. It must read the game for itself."""

    @wraps(function)
    def retrying(*arguments: P.args, **options: P.kwargs) -> T:
        # There is a limit, or a receiver that always saved a stale copy would spin for ever.
        for _ in range(MAX_TRIES - 1):
            with suppress(StaleGame):
                return function(*arguments, **options)
        return function(*arguments, **options)

    return retrying


@contextmanager
def atomic() -> Iterator[None]:
    """A transaction for which StaleGame always means that nothing was committed.

    An `on_commit` hook may lose a race of its own. If its StaleGame reached `retry_if_stale`, the
    change that was just committed would be made a second time.
    """
    has_finished = False
    try:
        with transaction.atomic():
            yield
            has_finished = True
    except StaleGame as error:
        if has_finished:
            raise RuntimeError("The game was saved, but an on_commit hook then failed.") from error
        raise
