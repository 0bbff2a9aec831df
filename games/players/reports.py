"""Reporting another player to the operators."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games.models import Player, Report
from games.refusals import UnfitFields
from games.storage import store

MAX_OPEN_REPORTS = 100


def report(*, player: Player, player_id: UUID, reason: str, note: str = "") -> None:
    """Replaces the player's open report of the same person under the same name, if there is one."""
    if player_id == player.id:
        raise UnfitFields({"player_id": "You cannot report yourself."})
    with transaction.atomic():
        reported = store.lock_with_other(player, player_id)
        open_reports = player.reports_made.filter(closed_at=None)
        # It is locked, or this could reopen a report that a moderator is closing.
        row = open_reports.select_for_update().filter(player=reported, name=reported.name).first()
        if row is None:
            if open_reports.count() >= MAX_OPEN_REPORTS:
                why = f"You have {MAX_OPEN_REPORTS} reports open. Wait until some have been read."
                raise UnfitFields({"player_id": why})
            row = Report(reporter=player, player=reported, name=reported.name)
        row.reason = reason
        row.note = note
        row.created_at = timezone.now()
        row.save()
