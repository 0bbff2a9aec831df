"""Credentials, each stored only as its SHA-256. A token also stands for the device that has it."""

from typing import Any
from uuid import uuid4

from django.db import DEFAULT_DB_ALIAS, models
from django.db.models import UniqueConstraint
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone

from games.models.constraints import has
from games.models.player import Player
from games.models.safeguard import Safeguard, SafeguardKind

MAX_LABEL_LENGTH = 40
MAX_LANGUAGE_LENGTH = 64
MAX_PUSH_TOKEN_LENGTH = 2048


class Token(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    hash = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=timezone.now)
    # This is its first use on the latest day that it was used, or None if it never was.
    used_at = models.DateTimeField(null=True, blank=True)

    label = models.CharField(max_length=MAX_LABEL_LENGTH, blank=True)
    language = models.CharField(max_length=MAX_LANGUAGE_LENGTH, blank=True)
    # Only the player and the webhooks may see this, so keep it out of logs and the admin.
    push_token = models.TextField(blank=True)
    # A push token can be too long for an index of PostgreSQL, so it is looked up by its hash.
    push_token_hash = models.CharField(max_length=64, null=True, blank=True)

    current = False  # A view sets this on the token that its request was sent with.

    class Meta:
        ordering = ["-created_at"]
        constraints = [
            UniqueConstraint(fields=["hash"], name="token_hash"),
            UniqueConstraint(
                fields=["push_token_hash"],
                name="push_token_is_held_once",
                condition=has("push_token_hash"),
            ),
        ]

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
