"""Reports, and the record of what moderators did."""

from django.db import models
from django.db.models import Index, Q, UniqueConstraint
from django.utils import timezone

from games.models.player import MAX_NAME_LENGTH, Player

MAX_NOTE_LENGTH = 500


class ReportReason(models.TextChoices):
    NAME = "name"
    CHEATING = "cheating"
    STALLING = "stalling"
    OTHER = "other"


class Report(models.Model):
    # An open report outlives its reporter, so that leaving does not let an offender off.
    reporter = models.ForeignKey(
        Player, models.CASCADE, null=True, blank=True, related_name="reports_made"
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="reports")
    # This is the player's name as it was, so that a rename does not hide it.
    name = models.CharField("name when reported", max_length=MAX_NAME_LENGTH, blank=True)
    reason = models.CharField(max_length=16, choices=ReportReason)
    note = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True)
    # The game's id is no foreign key, so that the report outlives it.
    game_id = models.UUIDField(null=True, blank=True)
    # These are of that game's latest round at the time, with the reported player's mark. They are
    # copied, because that player could delete or abort a round that has hardly begun.
    round_number = models.PositiveIntegerField(null=True, blank=True)
    variant = models.CharField(max_length=32, blank=True)
    squares = models.TextField(blank=True)
    mark = models.CharField(max_length=1, blank=True)
    # These are that game's clock, and what was left of the turn if the clock was running.
    # Both are None in a report from 1.3.0 or earlier.
    turn_seconds = models.PositiveIntegerField(null=True, blank=True)
    seconds_left = models.PositiveIntegerField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [Index(fields=["player"], name="report_open", condition=Q(closed_at=None))]
        constraints = [
            UniqueConstraint(
                fields=["reporter", "player", "name", "reason"],
                name="report_is_open_once",
                condition=Q(closed_at=None),
            )
        ]

    def __str__(self) -> str:
        return f"Report {self.id}"


class ModerationAction(models.TextChoices):
    SUSPENDED = "suspended"
    RESTORED = "restored"
    NAME_CLEARED = "name_cleared", "Name cleared"
    SIGNED_OUT = "signed_out", "Signed out"
    REPORTS_CLOSED = "reports_closed", "Reports closed"
    DELETED = "deleted"


class ModerationEntry(models.Model):
    """One thing that a moderator did. It has no foreign keys, so that it outlives both people.

    Django's own log is deleted with the staff account that wrote it.
    """

    moderator = models.CharField(max_length=150)
    action = models.CharField(max_length=16, choices=ModerationAction)
    player_id = models.UUIDField(db_index=True)
    reason = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True)
    # This is the name that was cleared. Erasing the player empties it.
    old_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        verbose_name = "moderation log entry"
        verbose_name_plural = "moderation log entries"

    def __str__(self) -> str:
        return f"Moderation entry {self.id}"
