from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.player import Player

KEY_LIFETIME = timedelta(days=30)


class IdempotencyKey(models.Model):
    """A request that was sent with an Idempotency-Key, and has been carried out."""

    # This is a hash of the player, the path and the header, so a resend finds the same row.
    id = models.UUIDField(primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    # A copy of the request has the same bytes, or else the same fields once they are validated.
    bytes_hash = models.CharField(max_length=16, blank=True)
    fields_hash = models.CharField(max_length=16)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    # The rest describes the first answer.
    status = models.PositiveSmallIntegerField()
    location = models.TextField(blank=True)
    # The game's id is no foreign key, so that a deleted game is not made a second time.
    game_id = models.UUIDField(null=True, blank=True)
    # This is the answer as JSON. It is empty for a Game, and for an `own_transaction` operation.
    body = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Idempotency key {self.id}"

    @property
    def has_expired(self) -> bool:
        return self.created_at <= timezone.now() - KEY_LIFETIME

    @staticmethod
    def where_expired() -> Q:
        """Returns `has_expired` as a condition for a query."""
        return Q(created_at__lte=timezone.now() - KEY_LIFETIME)
