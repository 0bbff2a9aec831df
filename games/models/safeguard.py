"""The records by which a restore brings back games, and never a right that was taken away."""

from typing import Any, Self

from django.db import models
from django.db.models import UniqueConstraint
from django.utils import timezone


class SafeguardKind(models.TextChoices):
    # Each comment says what the record's `subject` is.
    ERASURE = "erasure"  # It has none.
    SUSPENSION = "suspension"  # It has none.
    CLEARED_NAME = "cleared_name"  # It is the name.
    BLOCK = "block"  # It is the blocked player's id.
    TOKEN = "token"  # It is the token's hash.
    ACCOUNT = "account"  # It has none.
    STAFF = "staff"  # It has none, and the holder is a username.


class Safeguard(models.Model):
    """The latest decision on one thing, such as a token or a block. A restore applies it again.

    It has no foreign keys, so that it outlives whatever it is about.
    """

    kind = models.CharField(max_length=16, choices=SafeguardKind)
    holder = models.CharField(max_length=150)  # This is the id of the player whom it is about.
    subject = models.CharField(max_length=64, blank=True, db_index=True)
    # This is False once a token is revoked, a block or a suspension is lifted, and so on.
    stands = models.BooleanField(default=True)
    # This is whatever else it takes to make the thing again.
    details = models.JSONField(default=dict, blank=True)
    decided_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            UniqueConstraint(fields=["holder", "kind", "subject"], name="safeguard_is_kept_once")
        ]

    def __str__(self) -> str:
        return f"Safeguard {self.id}"

    @property
    def topic(self) -> tuple[str, str, str]:
        """What was decided. A later record with the same topic replaces this one."""
        return self.holder, self.kind, self.subject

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
        record = cls(kind=kind, holder=str(holder), subject=str(subject), stands=stands)
        record.details = details
        cls.store_all([record])

    @classmethod
    def store_all(cls, records: list[Self]) -> None:
        """Stores each record in place of any that has its topic."""
        cls.objects.bulk_create(
            records,
            batch_size=500,
            update_conflicts=True,
            unique_fields=["holder", "kind", "subject"],
            update_fields=["stands", "details", "decided_at"],
        )
