"""`turn.expiring` waits in the outbox from the start of its turn, so it is checked at each try."""

from django.utils import timezone

from games.jobs.payloads import is_superseded
from games.models import Event, Game, true_deadline
from games.models.event import time_to_warn


def hold_back(warning: Event, game: Game | None) -> bool:
    """Drops the warning if its turn is over, and puts it off if the clock has gained time.

    Returns False if it is to be sent now.
    """
    row = Event.objects.filter(id=warning.id)
    if game is None or is_superseded(warning, game):
        row.delete()
        return True
    now = timezone.now()
    due_at = time_to_warn(true_deadline(game, now), game.turn_seconds)
    if due_at and due_at > now:
        row.update(created_at=due_at, next_try_at=due_at)
        return True
    return False
