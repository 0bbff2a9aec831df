"""The queue of reports, and the log of what moderators did."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.text import Truncator

from games.admin import links, search
from games.admin.actions import ModerationAdmin
from games.admin.base import RecordAdmin
from games.admin.filters import DayFilter, OpenFilter, PlayerIdFilter
from games.models import Game, ModerationEntry, Player, Report
from noughts_api.words import fold


@admin.register(Report)
class ReportAdmin(ModerationAdmin):
    player_fields = ("player",)
    search_help_text = "The reported player's name, id or account id."
    facts = ("whom", "open_reports", "reported_name", "by_whom", "have_played")
    list_display = ("reason", *facts, "short_note", "created_at")
    fields = ("reason", *facts, "note_as_text", "created_at", "closed_at")
    list_filter = [PlayerIdFilter, OpenFilter, "reason", DayFilter]
    list_select_related = ["player", "reporter"]
    actions = ["suspend", "restore", "clear_name", "close_reports"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        still_open = Report.objects.filter(player=OuterRef("player"), closed_at=None)
        open_count = still_open.values("player").annotate(count=Count("id")).values("count")
        shared_games = Game.objects.filter(
            Q(owner=OuterRef("player"), guest=OuterRef("reporter"))
            | Q(owner=OuterRef("reporter"), guest=OuterRef("player"))
        )
        reports = Report.objects.annotate(
            open_count=Coalesce(Subquery(open_count), 0), has_shared_game=Exists(shared_games)
        )
        return reports.order_by("-open_count", "player", "-created_at")

    def players_in(self, chosen: QuerySet[Report]) -> QuerySet[Player]:
        return Player.objects.filter(id__in=chosen.values("player"))

    def open_reports_in(self, chosen: QuerySet[Report]) -> QuerySet[Report]:
        return Report.objects.filter(id__in=chosen.values("id"), closed_at=None)

    def heading(self, report: Report) -> str:
        return f"Report of {report.player.name.strip() or 'Guest'}"

    @admin.display(description="player")
    def whom(self, report: Report) -> str:
        standing = " (suspended)" if report.player.suspended else ""
        return format_html("{}{}", links.to_player(report.player), standing)

    @admin.display(description="their open reports", ordering="open_count")
    def open_reports(self, report: Any) -> int:
        return int(report.open_count)

    @admin.display(description="name then")
    def reported_name(self, report: Report) -> str:
        return format_html("<bdi>{}</bdi>", report.name)

    @admin.display(description="note")
    def note_as_text(self, report: Report) -> str:
        return format_html('<bdi class="note">{}</bdi>', report.note)

    @admin.display(description="note")
    def short_note(self, report: Report) -> str:
        return format_html('<bdi class="note">{}</bdi>', Truncator(report.note).chars(100))

    @admin.display(description="reporter")
    def by_whom(self, report: Report) -> str:
        return links.to_player(report.reporter)

    @admin.display(description="played them", boolean=True)
    def have_played(self, report: Any) -> bool:
        return bool(report.has_shared_game)


@admin.register(ModerationEntry)
class ModerationEntryAdmin(RecordAdmin):
    player_fields = ("player_id",)
    search_fields = ["moderator", "old_name"]
    search_help_text = "A player's name, id or cleared name, or a moderator."
    ordering = ["-created_at"]
    list_display = fields = ("created_at", "moderator", "action", "whom", "old_name", "reason")
    list_filter = [PlayerIdFilter, "action", DayFilter]

    def get_queryset(self, request: HttpRequest) -> QuerySet[ModerationEntry]:
        current_name = Player.objects.filter(id=OuterRef("player_id")).values("name")
        entries: QuerySet[ModerationEntry] = super().get_queryset(request)
        return entries.annotate(current_name=Subquery(current_name))

    def matching(self, request: HttpRequest, queryset: QuerySet[Any], term: str) -> Q:
        matches = super().matching(request, queryset, term)
        # An erased player has no row to be found by, so the id is looked for here too.
        matches |= search.ids("player_id", term)
        folded = fold(term)
        if folded:
            # Few names are ever cleared, so they are folded here and not stored twice.
            cleared = queryset.exclude(old_name="").values_list("id", "old_name")
            matches |= Q(id__in=[id for id, name in cleared if folded in fold(name)])
        return matches

    @admin.display(description="player")
    def whom(self, entry: Any) -> str:
        if entry.current_name is None:
            return format_html("(erased) <small>{}</small>", str(entry.player_id)[:8])
        return links.to_player(Player(id=entry.player_id, name=entry.current_name))
