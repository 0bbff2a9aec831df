"""A player's own data, which an app keeps here so that it needs no backend of its own."""

from django.db import models
from django.db.models import UniqueConstraint
from django.utils import timezone

from games.models.player import Player

MAX_DATA_KEYS = 16
MAX_DATA_KEY_LENGTH = 64
MAX_DATA_VALUE_BYTES = 4096


class DataEntry(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="data_entries", db_index=False)
    key = models.CharField(max_length=MAX_DATA_KEY_LENGTH)
    # Only the player may read this, so keep it out of logs, events and the admin.
    value = models.TextField(blank=True)
    version = models.PositiveIntegerField(default=0)
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "data entries"
        constraints = [UniqueConstraint(fields=["player", "key"], name="data_key_is_kept_once")]

    def __str__(self) -> str:
        return f"Data entry {self.id}"

    @property
    def size(self) -> int:
        """The length of the value in bytes of UTF-8."""
        return len(self.value.encode())
