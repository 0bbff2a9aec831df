"""Writing a player's own data."""

from django.db import transaction
from django.utils import timezone

from games import refusals
from games.models import MAX_DATA_KEYS, DataEntry, Player
from games.refusals import UnfitFields
from games.storage import store


@transaction.atomic
def put_data(*, player: Player, key: str, value: str, version: int | None = None) -> DataEntry:
    """Stores the value and returns its entry. With `version`, it replaces only that version."""
    # A player's devices take turns here, so each sees the versions and the count as they are.
    store.lock_player(player)
    entry = player.data_entries.filter(key=key).first() or DataEntry(player=player, key=key)
    is_new = entry.version == 0
    if not is_new and entry.value == value:
        return entry  # This comes before the check of the version, so that a resend succeeds.
    if version is not None and version != entry.version:
        raise refusals.STALE_DATA(version=entry.version)
    if is_new and player.data_entries.count() >= MAX_DATA_KEYS:
        raise UnfitFields({"key": refusals.TOO_MANY_DATA_KEYS})

    entry.value = value
    entry.version += 1
    entry.updated_at = timezone.now()
    entry.save()
    return entry


@transaction.atomic
def delete_data(*, player: Player, key: str) -> None:
    store.lock_player(player)
    player.data_entries.filter(key=key).delete()
