"""Resetting a player's scores."""

from django.utils import timezone

from games.models import Player
from games.models.saving import keys
from games.storage import store


def reset_scores(
    *, player: Player, opponent: str | None = None, variant: str | None = None
) -> None:
    store.commit_timeouts(player)
    scores = player.scores.all()
    if opponent:
        scores = scores.filter(opponent=opponent)
    if variant:
        scores = scores.filter(variant=variant)
    with keys.atomic():
        store.lock_player(player)
        # An erasure locks scores in this order too, so the two cannot deadlock.
        for score in scores.select_for_update().order_by("variant"):
            score.wins = score.losses = score.draws = 0
            score.reset_at = score.updated_at = timezone.now()
            score.save()
