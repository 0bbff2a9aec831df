"""Changes that an operator makes by assigning fields, as an admin form does.

No method of Game has noted such a change, so it is noted here, as the matching method would have.
The service's own changes never come here, and nor do an `@action`'s, which must note their own.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from games.models.changes import Change, ChangeType, Seat

if TYPE_CHECKING:
    from games.models import Game, Player


def note_change(game: Game, *, by: Player | None) -> None:
    """Sets `noted_change` to the change that the assigned fields amount to.

    It notes nothing for an assignment that matches no method, so that `last_change` is null.
    """
    before = game.as_stored()
    if before.is_waiting and game.guest_id:
        game.noted_change = Change(ChangeType.JOINED, Seat.GUEST)
    elif game.has_just_ended or game.has_changed("squares"):
        game.note_any_move()
        game.note_any_ending()
    elif game.rematch_offered_by and game.has_changed("rematch_offered_by"):
        offerer = game.seat_with(game.rematch_offered_by)
        game.noted_change = Change(ChangeType.REMATCH_OFFERED, offerer)
    elif before.rematch_offered_by and not game.rematch_offered_by:
        game.rematch_offered_by = before.rematch_offered_by  # The method has to see whose it was.
        game.cancel_rematch(by)
    elif _has_later_deadline(game, than=before) and not game.has_new_turn:
        game.note(ChangeType.CLOCK_EXTENDED)


def _has_later_deadline(game: Game, *, than: Game) -> bool:
    return game.deadline is not None and than.deadline is not None and game.deadline > than.deadline
