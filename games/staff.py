"""Safeguards for staff accounts, so that a restore brings back no old password or permission."""

from datetime import UTC
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.contrib.auth.models import Group, Permission
from django.db import DEFAULT_DB_ALIAS
from django.db.models.signals import m2m_changed, post_delete, post_save, pre_delete

from games.models import Safeguard, SafeguardKind

FIELDS = ("password", "is_active", "is_staff", "is_superuser")


def record_all_changes() -> None:
    """Django's admin and commands change these accounts, so only signals can hear of it."""
    user_model: Any = get_user_model()
    post_save.connect(_on_save, sender=settings.AUTH_USER_MODEL)
    post_delete.connect(_on_delete, sender=settings.AUTH_USER_MODEL)
    pre_delete.connect(_empty_group, sender=Group)
    for relation in (user_model.groups, user_model.user_permissions):
        m2m_changed.connect(_on_new_permissions, sender=relation.through)


def _on_save(instance: Any, raw: bool, using: str, update_fields: Any, **signal: Any) -> None:
    is_only_a_sign_in = update_fields == {"last_login"}
    if using == DEFAULT_DB_ALIAS and not (raw or is_only_a_sign_in):
        _record(instance)


def _on_delete(instance: Any, using: str, **signal: Any) -> None:
    if using == DEFAULT_DB_ALIAS:
        Safeguard.record(SafeguardKind.STAFF, _holder(instance), stands=False)


def _empty_group(instance: Any, **signal: Any) -> None:
    """Deleting a group would take its members out with no signal."""
    instance.user_set.clear()


def _on_new_permissions(
    instance: Any, action: str, reverse: bool, pk_set: Any, using: str, **signal: Any
) -> None:
    if using != DEFAULT_DB_ALIAS or not action.startswith("post_"):
        return
    users = get_user_model().objects.all()
    if not reverse:
        users = users.filter(pk=instance.pk)
    elif pk_set is not None:  # It is None if a group has been emptied.
        users = users.filter(pk__in=pk_set)
    for user in users:
        _record(user)


def _holder(user: Any) -> str:
    """Names the account in a way that survives a new username, and that no other account has.

    An id alone would not do, since a restored database gives out its later ids again.
    """
    return f"{user.pk} {user.date_joined.astimezone(UTC):%Y-%m-%dT%H:%M:%S}"


def _record(user: Any) -> None:
    Safeguard.record(
        SafeguardKind.STAFF,
        _holder(user),
        fields={name: getattr(user, name) for name in FIELDS},
        groups=[group.name for group in user.groups.all()],
        permissions=[permission.natural_key() for permission in user.user_permissions.all()],
    )


def set_rights(record: Safeguard) -> bool:
    """Gives a restored account the recorded password and rights. Returns False if there is none."""
    user = _user_of(record)
    if user is None:
        return False
    for name, value in record.details["fields"].items():
        setattr(user, name, value)
    user.save()
    user.groups.set(Group.objects.filter(name__in=record.details["groups"]))
    wanted = record.details["permissions"]
    permissions = Permission.objects.select_related("content_type")
    user.user_permissions.set([one for one in permissions if list(one.natural_key()) in wanted])
    return True


def close_account(record: Safeguard) -> bool:
    """Deletes a restored account that had been deleted. Returns False if there is none."""
    user = _user_of(record)
    if user is None:
        return False
    user.delete()
    return True


def _user_of(record: Safeguard) -> Any:
    users = get_user_model().objects.all()
    return next((user for user in users if _holder(user) == record.holder), None)
