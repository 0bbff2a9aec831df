from collections.abc import Iterable
from typing import Any
from uuid import UUID, uuid4

from django.db import models
from django.db.models import Case, Exists, F, Index, OuterRef, Q, UniqueConstraint, Value, When
from django.utils import timezone

from games.models.constraints import check, sparse_index
from games.words import fold

MAX_NAME_LENGTH = 40
MAX_ACCOUNT_ID_LENGTH = 255


class PlayerQuerySet(models.QuerySet["Player"]):
    def seen_by(self, viewer_id: UUID) -> "PlayerQuerySet":
        """Gives each player a `visible_name`. Only this file decides who sees a name.

        It is empty if the viewer blocks them, or if they are suspended and are not the viewer.
        """
        is_blocked = Exists(Block.objects.filter(blocker=viewer_id, blocked=OuterRef("id")))
        return self.annotate(  # type: ignore[no-redef]
            visible_name=Case(
                When(id=viewer_id, then="name"),
                When(Q(suspended=True) | is_blocked, then=Value("")),
                default="name",
            )
        )

    def being_erased(self) -> "PlayerQuerySet":
        return self.filter(erased_at__isnull=False)

    def with_unbound_account(self) -> "PlayerQuerySet":
        """Their account is from before 1.3.0, and is still known only by a provider's name."""
        return self.filter(accounts=None).exclude(account_id=None)


class Player(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    # This is the name as the admin searches for it. `save()` keeps it up to date.
    folded_name = models.TextField(blank=True, editable=False)
    # These two are what the API shows of the account. A sign-in goes by `accounts`.
    account_id = models.CharField(max_length=MAX_ACCOUNT_ID_LENGTH, null=True, blank=True)
    # This is None for the unnamed provider, and for a guest.
    account_provider = models.CharField(max_length=64, null=True, blank=True)
    suspended = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    seen_at = models.DateTimeField("last seen (to the day)", default=timezone.now)
    # This is set when an erasure begins. The row goes when it is finished.
    erased_at = models.DateTimeField(null=True, blank=True, editable=False)

    objects = PlayerQuerySet.as_manager()

    # Only `Player.objects.seen_by()` sets this, so an answer that forgets it fails safely.
    visible_name: str

    # DRF, and libraries such as Sentry, ask these of `request.user`.
    is_authenticated = True
    is_anonymous = False
    is_active = True
    is_staff = False
    is_superuser = False

    class Meta:
        indexes = [
            Index(fields=["id"], name="player_suspended", condition=Q(suspended=True)),
            sparse_index("player_by_account", "account_id", having="account_id"),
            sparse_index("player_being_erased", "erased_at", having="erased_at"),
        ]

    def __str__(self) -> str:
        # Not the name: the admin's log keeps this text after the player is erased.
        return f"Player {self.id}"

    def save(self, *arguments: Any, **options: Any) -> None:
        self.folded_name = fold(self.name)
        if options.get("update_fields") is not None:
            names = set(options["update_fields"])  # It may be a generator, which is read only once.
            if "name" in names:
                names.add("folded_name")
            options["update_fields"] = names
        super().save(*arguments, **options)

    def get_username(self) -> str:
        return str(self.id)

    def has_perm(self, permission: str, obj: object = None) -> bool:
        """Django's permissions are for staff, so a player has none."""
        return False

    def has_perms(self, permissions: Iterable[str], obj: object = None) -> bool:
        return all(self.has_perm(permission, obj) for permission in permissions)


class BlockQuerySet(models.QuerySet["Block"]):
    def between(self, first: object, second: object) -> "BlockQuerySet":
        """The blocks in either direction between two players' ids."""
        return self.filter(Q(blocker=first, blocked=second) | Q(blocker=second, blocked=first))


class Block(models.Model):
    blocker = models.ForeignKey(Player, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="+")
    # This is the name that the blocker saw, so that renaming is no way to send them messages.
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = BlockQuerySet.as_manager()

    class Meta:
        constraints = [
            UniqueConstraint(fields=["blocker", "blocked"], name="block_is_kept_once"),
            check("is_of_another", ~Q(blocker=F("blocked"))),
        ]

    def __str__(self) -> str:
        return f"Block of player {self.blocked_id}"

    @property
    def blocked_as_seen(self) -> Player:
        """The blocked player with their name at the time, unless they are suspended now."""
        self.blocked.visible_name = "" if self.blocked.suspended else self.name
        return self.blocked
