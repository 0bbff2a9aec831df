"""What a moderator can do to players, from their list, from a report, or from either's page."""

from datetime import UTC, datetime
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, DELETION, LogEntry
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.html import format_html

from games import players
from games.admin import links
from games.admin.desk import DeskAdmin
from games.models import MAX_NOTE_LENGTH, ModerationAction, ModerationEntry, Player, Report


def record(request: HttpRequest, action: ModerationAction, player: Player, **more: str) -> None:
    """Writes to our log, and to Django's, which fills the home page's recent actions."""
    ModerationEntry.objects.create(
        moderator=request.user.get_username(),
        action=action,
        player_id=player.id,
        reason=request.POST.get("reason", "").strip()[:MAX_NOTE_LENGTH],
        **more,
    )
    flag = DELETION if action == ModerationAction.DELETED else CHANGE
    LogEntry.objects.log_actions(request.user.pk, [player], flag, f"{action.label}.")  # type: ignore[arg-type]


def _asked_at(request: HttpRequest) -> datetime:
    """Returns when the moderator's page was drawn, or now if the form does not say."""
    try:
        return datetime.fromisoformat(request.POST["asked_at"]).astimezone(UTC)
    except (KeyError, OverflowError, ValueError):
        return timezone.now()


class ModerationAdmin(DeskAdmin):
    """Each action is given the chosen rows, and acts on the players whom they are about."""

    def has_close_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_report")

    def buttons_about(self, player: Player) -> dict[str, str]:
        buttons = {}
        if player.suspended:
            buttons["restore"] = "Restore"
        else:
            buttons["suspend"] = "Suspend from playing strangers"
        if player.name:
            buttons["clear_name"] = "Clear the name"
        return buttons

    # Suspending

    @admin.action(description="Suspend from playing strangers", permissions=["moderate"])
    def suspend(self, request: HttpRequest, chosen: QuerySet[Any]) -> None:
        self.set_suspended(request, chosen, ModerationAction.SUSPENDED)

    @admin.action(description="Restore", permissions=["moderate"])
    def restore(self, request: HttpRequest, chosen: QuerySet[Any]) -> None:
        self.set_suspended(request, chosen, ModerationAction.RESTORED)

    def set_suspended(
        self, request: HttpRequest, chosen: QuerySet[Any], action: ModerationAction
    ) -> None:
        def change(player: Player) -> bool:
            suspended = action == ModerationAction.SUSPENDED
            changed = players.set_suspended(player=player, suspended=suspended)
            if changed:
                record(request, action, player)
            return changed

        self.apply(request, self.players_in(chosen), change, action)

    # Clearing a name

    @admin.action(description="Clear the name", permissions=["moderate"])
    def clear_name(self, request: HttpRequest, chosen: QuerySet[Any]) -> HttpResponse | None:
        """Asks the moderator, and then clears each name that is still as they were shown it."""

        def name_as_seen(player: Player) -> str:
            return request.POST.get(f"name_{player.id}", player.name)

        @transaction.atomic
        def change(player: Player) -> bool:
            name = name_as_seen(player)
            cleared = players.clear_name(player=player, name=name)
            if cleared:
                record(request, ModerationAction.NAME_CLEARED, player, old_name=name)
            return cleared

        if not self.is_confirmed(request):
            return self.ask_about_names(request, chosen)
        who = self.players_in(chosen)
        renamed = [player.id for player in who if player.name not in ("", name_as_seen(player))]
        if renamed:
            why = "Not cleared, because the name has changed since you saw it"
            warning = format_html("{}: {}", why, links.to_players(renamed))
            self.message_user(request, warning, messages.WARNING)
        self.apply(request, who.exclude(id__in=renamed), change, ModerationAction.NAME_CLEARED)
        return None

    def ask_about_names(self, request: HttpRequest, chosen: QuerySet[Any]) -> HttpResponse:
        everybody = list(self.players_in(chosen))
        return self.ask(
            request,
            chosen,
            "Clear these names?",
            "You cannot put a name back, and nor can the player. They can choose another.",
            lines=[self.describe_name(player, chosen) for player in everybody],
            hidden={f"name_{player.id}": player.name for player in everybody},
        )

    def describe_name(self, player: Player, chosen: QuerySet[Any]) -> str:
        short_id = links.short_id(player.id)
        if not player.name:
            return f"Player {short_id} has no name now."
        return format_html("Player {} is now called “<b><bdi>{}</bdi></b>”.", short_id, player.name)

    # Closing reports

    def close(
        self, request: HttpRequest, chosen: QuerySet[Any], reports: QuerySet[Report], question: str
    ) -> HttpResponse | None:
        """Returns a page that asks first. Once confirmed, it closes `reports` and returns None.

        `chosen` is the ticked rows, which may be players or reports.
        """
        # A report that came after the question was asked has not been read, so it stays open.
        still_open = reports.filter(closed_at=None, created_at__lte=_asked_at(request))
        if not self.is_confirmed(request):
            loss = (
                f"Open reports that will be closed: {still_open.count()}. They cannot be reopened."
            )
            return self.ask(request, chosen, question, loss)

        closed_by_player = {}
        for player in self.players_in(chosen):
            with transaction.atomic():
                closed = still_open.filter(player=player).update(closed_at=timezone.now())
                if closed:
                    record(request, ModerationAction.REPORTS_CLOSED, player)
                    closed_by_player[player.id] = closed
        if not closed_by_player:
            why = "There was no open report to close. One that has just changed stays open."
            self.message_user(request, why, messages.WARNING)
            return None
        total = sum(closed_by_player.values())
        names = links.to_players(list(closed_by_player))
        self.message_user(request, format_html("Reports closed: {}. Against: {}", total, names))
        return None
