from collections.abc import Iterable
from uuid import uuid4

from django.db import models
from django.db.models import Index, Q, UniqueConstraint
from django.utils import timezone

from games.models.constraints import has, lacks

MAX_NAME_LENGTH = 40
MAX_ACCOUNT_ID_LENGTH = 255


class Player(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    account_id = models.CharField(max_length=MAX_ACCOUNT_ID_LENGTH, null=True, blank=True)
    # This is None for the unnamed provider, and for a guest.
    account_provider = models.CharField(max_length=64, null=True, blank=True)
    suspended = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    seen_at = models.DateTimeField("last seen (to the day)", default=timezone.now)

    # DRF, and libraries such as Sentry, ask these of `request.user`.
    is_authenticated = True
    is_anonymous = False
    is_active = True
    is_staff = False
    is_superuser = False

    class Meta:
        indexes = [Index(fields=["id"], name="player_suspended", condition=Q(suspended=True))]
        constraints = [
            UniqueConstraint(
                fields=["account_id"],
                name="player_account",
                condition=has("account_id") & lacks("account_provider"),
            ),
            UniqueConstraint(
                fields=["account_id", "account_provider"],
                name="player_named_account",
                condition=has("account_provider"),
            ),
        ]

    def __str__(self) -> str:
        # Not the name: the admin's log keeps this text after the player is erased.
        return f"Player {self.id}"

    def get_username(self) -> str:
        return str(self.id)

    def has_perm(self, permission: str, obj: object = None) -> bool:
        """Django's permissions are for staff, so a player has none."""
        return False

    def has_perms(self, permissions: Iterable[str], obj: object = None) -> bool:
        return all(self.has_perm(permission, obj) for permission in permissions)
