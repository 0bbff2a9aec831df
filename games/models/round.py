from typing import Any
from uuid import UUID

from django.db import models
from django.db.models import Index, Q, UniqueConstraint

from games.engine.board import Mark
from games.models.constraints import check, has, sparse_index
from games.models.play import IS_DRAWN, IS_WON, Play
from games.models.player import Player

_BOTH_SEATS = has("player_x", "player_o")
_MEETING = ["finished_at", "winner"]


class Round(Play):
    """A finished round. It never changes, except that a deleted player's seat is emptied."""

    game = models.ForeignKey("games.Game", models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    player_x = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="+", db_index=False
    )
    player_o = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="+", db_index=False
    )
    finished_at = models.DateTimeField(db_index=True)

    class Meta(Play.Meta):
        indexes = [
            Index(fields=["game", "finished_at", "id"], name="round_by_game"),
            sparse_index("round_by_x", "player_x", "finished_at", "id", having="player_x"),
            sparse_index("round_by_o", "player_o", "finished_at", "id", having="player_o"),
            # These cover the list of a player's opponents, and leave out the computer's rounds.
            Index(
                fields=["player_x", "player_o", *_MEETING],
                name="round_by_x_and_o",
                condition=_BOTH_SEATS,
            ),
            Index(
                fields=["player_o", "player_x", *_MEETING],
                name="round_by_o_and_x",
                condition=_BOTH_SEATS,
            ),
            # A covering index for the overview's totals.
            Index(fields=["variant", "difficulty", "winner", "player_x"], name="round_results"),
        ]
        constraints = [
            *Play.Meta.constraints,
            UniqueConstraint(fields=["game", "number"], name="round_is_recorded_once"),
            check("has_a_result", IS_WON | IS_DRAWN),
            check("numbers_count_from_one", Q(number__gte=1)),
        ]

    def __str__(self) -> str:
        return f"Round {self.number} of game {self.game_id}"

    def save(self, **options: Any) -> None:
        self.clean()  # The database cannot know a variant's difficulties.
        super().save(**options)

    def holder_of(self, mark: Mark) -> UUID | None:
        return self.player_x_id if mark is Mark.X else self.player_o_id
