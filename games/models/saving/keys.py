"""Storing a request's Idempotency-Key in the transaction of the change that it asked for.

The view makes the key `pending`. The first `atomic()` that follows stores it, so the key and the
change are committed together or not at all.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from uuid import UUID

from django.db import IntegrityError

from games.models.idempotency_key import IdempotencyKey
from games.models.saving import races

_pending: ContextVar[IdempotencyKey | None] = ContextVar("pending_key", default=None)


class DuplicateKey(Exception):
    """Another copy of the request has been carried out first. This copy has written nothing."""


@contextmanager
def pending(key: IdempotencyKey) -> Iterator[None]:
    """Encloses a request whose key has yet to be stored."""
    before = _pending.set(key)
    try:
        yield
    finally:
        _pending.reset(before)


def is_pending() -> bool:
    return _pending.get() is not None


@contextmanager
def atomic(game_id: UUID | None = None) -> Iterator[IdempotencyKey | None]:
    """A transaction that begins by storing the pending key, and yields it, if there is one.

    `game_id` names the game that the request is answered with. A copy of the request that comes at
    the same time waits here until this transaction ends, and then raises DuplicateKey.
    """
    key = _pending.get()
    _pending.set(None)  # A transaction inside this one must not store the key again.
    try:
        with races.atomic():
            if key:
                _insert(key, game_id)
            yield key
    except BaseException:
        _pending.set(key)  # The key was rolled back, and the change may be tried again.
        raise


def store_pending(game_id: UUID | None) -> None:
    """Stores the pending key alone, for a request that has changed nothing."""
    with atomic(game_id):
        pass


def _insert(key: IdempotencyKey, game_id: UUID | None) -> None:
    key.game_id = game_id
    try:
        key.save(force_insert=True)
    except IntegrityError as error:
        raise DuplicateKey from error
