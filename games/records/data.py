"""A player's own data."""

from games import refusals
from games.models import DataEntry, Player
from games.records.history import PAGE_SIZE

Cursor = tuple[str, int]  # The key and the id of a page's last entry.


def data_entries(
    *, player: Player, limit: int = PAGE_SIZE, cursor: Cursor | None = None
) -> tuple[list[DataEntry], Cursor | None]:
    """Returns a page of entries in the ASCII order of their keys, and the next page's cursor."""
    # They are few, and are sorted here because databases differ on capitals and punctuation.
    entries = sorted(player.data_entries.all(), key=lambda entry: entry.key)
    if cursor:
        last_key, _ = cursor
        entries = [entry for entry in entries if entry.key > last_key]
    if len(entries) <= limit:
        return entries, None
    last = entries[limit - 1]
    return entries[:limit], (last.key, last.id)


def data_entry(*, player: Player, key: str) -> DataEntry:
    entry = player.data_entries.filter(key=key).first()
    if entry is None:
        raise refusals.NO_SUCH_DATA()
    return entry
