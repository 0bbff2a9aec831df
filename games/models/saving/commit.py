"""The one way in which a game is written or deleted.

A game is read without a lock, changed in memory, and written only if its version is still the one
that was read. Whoever loses that race gets `StaleGame`, and reads the game again.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import wraps
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.models.signals import post_save, pre_save
from django.utils import timezone

from games.models import prepared
from games.models.saving import changes, outbox, results, rules

if TYPE_CHECKING:
    from games.models import Game, Player

P = ParamSpec("P")
T = TypeVar("T")

MAX_TRIES = 100

# A change to any of these is the game's next version. They are always written together.
STATE_OF_PLAY = (
    "squares",
    "version",
    "round",
    "status",
    "winner",
    "ending",
    "deadline",
    "rematch_offered_by",
    "owner_id",
    "guest_id",
    "owner_mark",
    "variant",
    "mode",
    "difficulty",
    "turn_seconds",
    "matched",
    "invite",
)
# These follow from a change of play, so they are written with it.
DERIVED = (
    "awaited",
    "computer_reasons",
    "lapses_at",
    "last_change_by",
    "last_change_type",
    "last_request",
    "updated_at",
    "x_rating_change",
)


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


def save(
    game: Game, *, is_new: bool, by: Player | None, request: str, only: frozenset[str] | None
) -> None:
    """`only` is the caller's `update_fields`."""
    if is_new:
        game.stored = {}
    if _saves_play(game, only):
        if not is_new:
            _read_deferred_fields(game)
        game.clean()
        rules.follow(game)  # The computer may think here, so the transaction has not begun.

    signal = {"instance": game, "raw": False, "using": DEFAULT_DB_ALIAS, "update_fields": only}
    as_read = game.stored
    try:
        with _transaction_for(game):
            pre_save.send(type(game), **signal)
            if _saves_play(game, only):
                _write_next_version(game, is_new=is_new, by=by, request=request, only=only)
            else:
                _write_other_fields(game, only)
            post_save.send(type(game), created=is_new, **signal)
    except BaseException:
        game.stored = as_read  # The write was rolled back, so saving again must repeat it.
        raise


def lock_before_deleting(instance: Game, using: str, **signal: Any) -> None:
    """Receives `pre_delete`, which Django sends for a game, a queryset and a cascade alike."""
    row = type(instance)._base_manager.using(using).filter(id=instance.id)
    if not row.filter(version=instance.version).select_for_update().exists():
        raise StaleGame(instance)


def _saves_play(game: Game, only: Collection[str] | None) -> bool:
    if only is None:
        return game.has_changed(*STATE_OF_PLAY)
    named = [name for name in game.attribute_names(only) if name in STATE_OF_PLAY]
    return game.has_changed(*named)


def _read_deferred_fields(game: Game) -> None:
    """Completes a game from `only()`, `defer()` or `bulk_create()`, so that its change is known."""
    if len(game.stored) == len(game._meta.concrete_fields):
        return
    current = type(game)._base_manager.filter(id=game.id).first()
    if current is None:
        raise StaleGame(game)
    for name in STATE_OF_PLAY:
        if name in game.stored and game.stored[name] != current.stored[name]:
            raise StaleGame(game)
    for name in game.get_deferred_fields():
        setattr(game, name, getattr(current, name))
    game.stored = current.stored | game.stored


def _transaction_for(game: Game) -> AbstractContextManager[object]:
    """Most moves are one UPDATE and nothing else, which needs no transaction."""
    has_receivers = pre_save.has_listeners(type(game)) or post_save.has_listeners(type(game))
    if has_receivers or changes.has_just_ended(game) or outbox.has_events(game):
        # Within the caller's transaction this is a savepoint, so they can go on after StaleGame.
        return transaction.atomic()
    return nullcontext()


def _write_next_version(
    game: Game, *, is_new: bool, by: Player | None, request: str, only: Collection[str] | None
) -> None:
    game.last_change_type, game.last_change_by = changes.describe(game, by)
    game.last_request = request
    game.awaited = game.next_to_act()
    if is_new:
        # This is the INSERT that sends no signal, since ours have to enclose the result too.
        type(game)._base_manager.bulk_create([game])
        written = [field.attname for field in game._meta.concrete_fields]
    else:
        written = _update_if_current(game, only)

    if changes.has_just_ended(game):
        results.finish_round(game)
    outbox.add_events(game)
    game.mark_as_stored([*written, *DERIVED])


def _update_if_current(game: Game, only: Collection[str] | None) -> list[str]:
    """Returns the names of the attributes that were written."""
    version_as_read = game.stored["version"]
    # A form that has the version among its fields sends back the one that it showed.
    if isinstance(game.version, int) and game.version < version_as_read:
        raise StaleGame(game)
    game.version = version_as_read + 1
    game.updated_at = timezone.now()

    if only is not None:
        only = [*only, *STATE_OF_PLAY, *DERIVED]
    values = _values_to_write(game, only)
    if not prepared.update(type(game), {"id": game.id, "version": version_as_read}, values):
        raise StaleGame(game)
    return list(values)


def _write_other_fields(game: Game, only: Collection[str] | None) -> None:
    """No move can be lost by this, so it is no new version, and a stale game may do it."""
    if only is not None:
        only = [name for name in game.attribute_names(only) if name not in STATE_OF_PLAY]
    values = _values_to_write(game, only)
    if values and not prepared.update(type(game), {"id": game.id}, values):
        raise StaleGame(game)
    game.mark_as_stored(values)


def _values_to_write(game: Game, only: Collection[str] | None) -> dict[str, Any]:
    """The fields that are named, or else those that have changed."""
    loaded = vars(game)
    values = {}
    for field in game._meta.concrete_fields:
        name = field.attname
        if name not in loaded or field.generated:
            continue
        # `pre_save` is where a field such as `auto_now` sets itself.
        if only is None:
            value = field.pre_save(game, add=False)
            if name not in game.stored or value != game.stored[name]:
                values[name] = value
        elif name in only or field.name in only:
            values[name] = field.pre_save(game, add=False)
    return values
