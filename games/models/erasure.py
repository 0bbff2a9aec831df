from django.db import models


class Erasure(models.Model):
    """The id of a player who erased themselves, so that a restored backup cannot undo that."""

    player_id = models.UUIDField(primary_key=True)

    def __str__(self) -> str:
        return f"Erasure of player {self.player_id}"
