"""The latest changes to a player's remote games, from which `GET /changes` is answered."""

import secrets
from typing import NamedTuple

from django.db import models

from games.models.player import Player

MAX_ENTRIES = 64  # This is the 50 changes that the API promises, and a margin.


class Entry(NamedTuple):
    """Says that a game changed, but not how, since the game is sent as it is when it is read."""

    stamp_before: str
    game_id: str
    is_removal: bool
    removed_by: str | None  # This is "you", "opponent" or None.


def new_stamp() -> str:
    """It is random, because a counter would go back at a restore and then pass a client's again."""
    return secrets.token_hex(6)


class Feed(models.Model):
    """A player who has never had a remote game may have no row, which reads as empty."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    # This is empty at first, and new after each change.
    stamp = models.CharField(max_length=16, blank=True)
    # Each is an Entry as a list. The oldest comes first.
    entries = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return f"Feed of player {self.player_id}"

    @staticmethod
    def reset_all() -> None:
        """Empties every feed, so that each client is next sent its list of games afresh.

        Call it after a restore, before the service starts. Even a client whose cursor is still
        valid may hold a newer game than the backup does.
        """
        player_ids = Player.objects.values_list("id", flat=True)
        feeds = [Feed(player_id=player_id) for player_id in player_ids]
        Feed.objects.bulk_create(feeds, batch_size=500, ignore_conflicts=True)
        Feed.objects.update(stamp=new_stamp(), entries=[])

    @property
    def cursor(self) -> str:
        """It names the player too, since different feeds can have the same stamp."""
        return self.player_id.hex + self.stamp

    def add(self, game_id: str, *, is_removal: bool, removed_by: str | None) -> None:
        entry = Entry(self.stamp, game_id, is_removal, removed_by)
        self.entries = [*self.entries, entry][-MAX_ENTRIES:]
        self.stamp = new_stamp()

    def entries_after(self, cursor: str) -> list[Entry] | None:
        """Returns the entries that were added since the cursor was given out, oldest first.

        Returns None if this feed never gave the cursor, or no longer reaches back to it.
        """
        if cursor == self.cursor:
            return []
        if not cursor.startswith(self.player_id.hex):
            return None
        stamp = cursor.removeprefix(self.player_id.hex)
        for index, (stamp_before, *_) in enumerate(self.entries):
            if stamp_before == stamp:
                return [Entry(*entry) for entry in self.entries[index:]]
        return None
