from django.db import models
from django.db.models import UniqueConstraint
from django.utils import timezone

from games.engine.variants import DEFAULT, difficulty_names
from games.models.constraints import choices
from games.models.play import variant_choices
from games.models.player import Player

HUMAN = "human"


def opponent_names() -> list[str]:
    """The opponents in all the variants, in the order that scores are listed."""
    return [*difficulty_names(), HUMAN]


def opponent_choices() -> list[tuple[str, str]]:
    return choices(opponent_names())


class Score(models.Model):
    """One player's results against one opponent in one variant, since they last reset them."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="scores", db_index=False)
    variant = models.CharField(max_length=32, default=DEFAULT, choices=variant_choices)
    opponent = models.CharField(max_length=32, choices=opponent_choices)
    wins = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    reset_at = models.DateTimeField(null=True, blank=True)
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            UniqueConstraint(fields=["player", "opponent", "variant"], name="score_is_kept_once"),
        ]

    def __str__(self) -> str:
        return f"Score of player {self.player_id} against {self.opponent}"

    @property
    def played(self) -> int:
        return self.wins + self.losses + self.draws
