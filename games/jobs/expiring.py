"""`turn.expiring` waits in the outbox from the start of its turn, so it is checked at each try."""

from django.utils import timezone

from games.jobs.payloads import is_superseded
from games.models import Event, Game, true_deadline
from games.models.event import time_to_warn


def hold_back(warning: Event, game: Game | None) -> bool:
    """Returns True if the warning must not be sent now.

    It is then dropped if its turn is over, or put off if the clock has gained time.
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
