"""Which of a game's fields make a new version, and which a save writes."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from games.models import Game

# The fields of play. A change to any of them makes the game's next version.
PLAY = (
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
    "challenged_id",
)
# A new version sets these too, so they are written even if `update_fields` does not name them.
SET_WITH_PLAY = (
    "awaited",
    "clock_set_at",
    "computer_reasons",
    "lapses_at",
    "last_change_by",
    "last_change_type",
    "last_request",
    "updated_at",
    "x_rating_change",
)
# These say who has removed the game. They make no new version, so a save checks them beside it.
REMOVALS = ("removed_by_owner", "removed_by_guest")


def names_play(game: Game, update_fields: Collection[str]) -> bool:
    return any(name in PLAY for name in game.attribute_names(update_fields))


def state_of_play(game: Game) -> dict[str, Any]:
    """Returns the game's note and the value of each field of play, without making a query."""
    loaded = vars(game)
    return {name: loaded.get(name) for name in ("noted_change", *PLAY)}


def convert_assigned_values(game: Game) -> None:
    """Gives each assigned field of play its proper type, such as a UUID for an id in text."""
    # Django's save() would copy the ids of related objects only after the rules have read them.
    game._prepare_related_fields_for_save("save")  # type: ignore[attr-defined]
    for name in game.changed_among(["id", *PLAY]):
        value = getattr(game, name)
        if hasattr(value, "resolve_expression"):
            raise ValueError(
                f"Game.{name} needs a value, and not an expression such as F(), because the rules "
                "read it. Work the value out in Python: save() raises StaleGame if it loses a race."
            )
        field: Any = game._meta.get_field(name)
        setattr(game, name, field.to_python(value))


def require_all_play_was_read(game: Game) -> None:
    """Raises ValueError unless every field in PLAY, SET_WITH_PLAY and REMOVALS has been read.

    A newer version beside older moves would let the save erase the moves in between.
    """
    if not all(name in game.stored for name in PLAY + SET_WITH_PLAY + REMOVALS):
        raise ValueError(
            f"{game} was not read whole, so its play cannot be changed. "
            "Read it with Game.objects.get(), and without only() or defer()."
        )


def changed_play(game: Game) -> dict[str, Any]:
    """Returns the new value of each field of play that has changed, and of those set with them."""
    return {name: getattr(game, name) for name in game.changed_among(PLAY + SET_WITH_PLAY)}


def other_values(game: Game, update_fields: Collection[str] | None) -> dict[str, Any]:
    """Returns the values to write beside the play: those that are named, or else have changed."""
    names = set(vars(game) if update_fields is None else game.attribute_names(update_fields))
    names -= set(PLAY)
    values = {}
    for field in game._meta.concrete_fields:
        if field.attname in names and not field.generated:
            # A field such as `auto_now` sets itself in `pre_save`.
            values[field.attname] = field.pre_save(game, add=False)
    if update_fields is None:
        return {name: values[name] for name in game.changed_among(values)}
    return values
