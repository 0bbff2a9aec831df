from django.db import models
from django.db.models import Q, UniqueConstraint
from django.utils import timezone

from games.engine.opponents import DIFFICULTIES
from games.engine.variants import DEFAULT
from games.models.constraints import check, choices
from games.models.play import variant_choices
from games.models.player import Player

HUMAN = "human"
OPPONENTS = [*DIFFICULTIES, HUMAN]  # in the order that scores are listed


class Score(models.Model):
    """One player's results against one opponent in one variant, since they last reset them."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="scores", db_index=False)
    variant = models.CharField(max_length=32, default=DEFAULT, choices=variant_choices)
    opponent = models.CharField(max_length=16, choices=choices(OPPONENTS))
    wins = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    reset_at = models.DateTimeField(null=True)
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            UniqueConstraint(fields=["player", "opponent", "variant"], name="score_is_kept_once"),
            check("opponent_is_known", Q(opponent__in=OPPONENTS)),
        ]

    def __str__(self) -> str:
        return f"Score of player {self.player_id} against {self.opponent}"

    @property
    def played(self) -> int:
        return self.wins + self.losses + self.draws
