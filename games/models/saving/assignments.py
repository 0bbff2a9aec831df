"""The three changes that an operator can make by assigning a field, and without calling a method.

`docs/extending.md` shows each: an admin form that ends a round, an offer that is cleared, and a
deadline that is made later. The service's own changes never come here, since each is noted.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from games.models.changes import ChangeType

if TYPE_CHECKING:
    from games.models import Game


def note_change(game: Game) -> None:
    """Notes what the matching method of Game would have noted, if there is one."""
    before = game.as_stored()
    if game.has_just_ended:
        game.note_ending()
    elif before.rematch_offered_by and not game.rematch_offered_by:
        before.cancel_rematch(by=game.acting_player)
        game.noted_change = before.noted_change
    elif _has_later_deadline(game, than=before) and not game.has_new_turn:
        game.note(ChangeType.CLOCK_EXTENDED)


def _has_later_deadline(game: Game, *, than: Game) -> bool:
    return game.deadline is not None and than.deadline is not None and game.deadline > than.deadline
