from django.db import models
from django.db.models import Index, Q, UniqueConstraint

from games.engine import elo
from games.models.play import variant_choices
from games.models.player import Player

OPPONENTS_TO_RANK = 5


class Rating(models.Model):
    """One player's Elo rating in one variant."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    variant = models.CharField(max_length=32, choices=variant_choices)
    rating = models.IntegerField(default=elo.START)
    played = models.PositiveIntegerField(default=0)
    ranked = models.BooleanField(default=False)
    # A hash of each opponent faced, until there are enough. Rounds cannot tell, as they get pruned.
    opponents = models.JSONField(default=list, blank=True)

    rank: int | None = None  # This is worked out as the rating is read.

    class Meta:
        indexes = [
            Index(
                fields=["variant", "-rating", "player"],
                name="leaderboard",
                condition=Q(ranked=True),
            )
        ]
        constraints = [UniqueConstraint(fields=["player", "variant"], name="rating_is_kept_once")]

    def __str__(self) -> str:
        return f"Rating of player {self.player_id} in {self.variant}"

    @property
    def opponents_needed(self) -> int:
        return 0 if self.ranked else OPPONENTS_TO_RANK - len(self.opponents)
