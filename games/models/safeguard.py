"""The records by which a restore brings back games, and never a right that was taken away."""

import json
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any
from uuid import UUID

from django.db import models
from django.utils import timezone


class SafeguardKind(models.TextChoices):
    # Each comment says what the record's `subject` is.
    ERASURE = "erasure"  # It has none.
    SUSPENSION = "suspension"  # It has none.
    CLEARED_NAME = "cleared_name"  # It is the name.
    BLOCK = "block"  # It is the blocked player's id.
    TOKEN = "token"  # It is the token's hash.
    PUSH_TOKEN = "push_token"  # It is the id of the token whose push token was changed.
    ACCOUNT = "account"  # It has none.
    STAFF = "staff"  # It has none, and the holder is a staff account.


class Safeguard(models.Model):
    """The latest decision on one thing, such as a token or a block. A restore applies it again.

    It has no foreign keys, so that it outlives whatever it is about.
    """

    # This is a hash of the next three fields, so a later decision on the same thing replaces it.
    id = models.UUIDField(primary_key=True)
    kind = models.CharField(max_length=16, choices=SafeguardKind)
    # This names whom the decision is about: a player by their id, or a staff account.
    holder = models.CharField(max_length=150, db_index=True)
    subject = models.CharField(max_length=64, blank=True, db_index=True)
    # This is False once a token is revoked, a block or a suspension is lifted, and so on.
    stands = models.BooleanField(default=True)
    # This is whatever else it takes to make the thing again.
    details = models.JSONField(default=dict, blank=True)
    decided_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Safeguard {self.id}"

    @classmethod
    def record(
        cls,
        kind: SafeguardKind,
        holder: object,
        subject: object = "",
        *,
        stands: bool = True,
        **details: Any,
    ) -> None:
        """Call it in the transaction of the decision itself."""
        topic = {"kind": kind, "holder": str(holder), "subject": str(subject)}
        digest = sha256(json.dumps(topic, sort_keys=True).encode()).hexdigest()
        record = cls(id=UUID(digest[:32]), **topic, stands=stands, details=details)
        earlier = cls.objects.filter(id=record.id).first()
        if earlier:
            record.decided_at = earlier.time_for_next_decision()
        record.save()

    def time_for_next_decision(self) -> datetime:
        """Returns the time now, or just after this record's if a clock was fast back then.

        A restore goes by that time, so it must rise from each decision to the next.
        """
        return max(timezone.now(), self.decided_at + timedelta(seconds=0.01))
