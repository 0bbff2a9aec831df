"""Credentials. Each is stored only as its SHA-256."""

from typing import Any
from uuid import uuid4

from django.db import DEFAULT_DB_ALIAS, models
from django.db.models import UniqueConstraint
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone

from games.models.player import Player
from games.models.safeguard import Safeguard, SafeguardKind


class Token(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    hash = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=timezone.now)
    # This is its first use on the latest day that it was used, or None if it never was.
    used_at = models.DateTimeField(null=True, blank=True)

    current = False  # A view sets this on the token that its request was sent with.

    class Meta:
        ordering = ["-created_at"]
        constraints = [UniqueConstraint(fields=["hash"], name="token_hash")]

    def __str__(self) -> str:
        return f"Token {self.id}"

    def record_as_given(self) -> None:
        Safeguard.record(SafeguardKind.TOKEN, self.player_id, self.hash, id=str(self.id))


@receiver(post_delete, sender=Token)
def record_as_revoked(instance: Token, using: str, **signal: Any) -> None:
    """Deleting a token revokes it, also where an operator does that in a shell."""
    if using == DEFAULT_DB_ALIAS:
        Safeguard.record(SafeguardKind.TOKEN, instance.player_id, instance.hash, stands=False)


class LinkCode(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    hash = models.CharField(max_length=64)
    expires_at = models.DateTimeField()
    # A code that was used with an Idempotency-Key is kept, so that the request can be resent.
    used_with_key_hash = models.CharField(max_length=64, blank=True)
    issued_token_id = models.UUIDField(null=True, blank=True)

    class Meta:
        constraints = [UniqueConstraint(fields=["hash"], name="link_code_hash")]

    def __str__(self) -> str:
        return f"Link code of player {self.player_id}"
