"""Accounts in the app's own sign-in. As in OpenID Connect, one is an issuer and a subject."""

import json
from hashlib import sha256

from django.db import models
from django.db.models import UniqueConstraint
from django.utils import timezone

from games.models.player import MAX_ACCOUNT_ID_LENGTH, Player


class Account(models.Model):
    """A player has one of these for each issuer that their provider has listed."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="accounts")
    issuer = models.TextField()
    subject = models.CharField(max_length=MAX_ACCOUNT_ID_LENGTH)

    class Meta:
        constraints = [UniqueConstraint(fields=["subject", "issuer"], name="account_is_kept_once")]

    def __str__(self) -> str:
        return f"Account of player {self.player_id}"

    @property
    def hash(self) -> str:
        return sha256(json.dumps([self.issuer, self.subject]).encode()).hexdigest()


class SuspendedAccount(models.Model):
    """The account of a player who was erased while suspended. Whoever next has it is suspended."""

    hash = models.CharField(max_length=64, unique=True)
    # This is the erased player's id, under which the moderation log has the reason.
    player_id = models.UUIDField(db_index=True)
    created_at = models.DateTimeField("erased at", default=timezone.now)

    def __str__(self) -> str:
        return f"Suspended account of erased player {self.player_id}"
