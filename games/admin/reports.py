"""The queue of reports, and the page of each."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator

from games.admin import evidence, links, search
from games.admin.actions import ModerationAdmin
from games.admin.filters import DayFilter, OpenFilter, PlayerIdFilter
from games.models import Game, ModerationEntry, Player, Report, Round


@admin.register(Report)
class ReportAdmin(ModerationAdmin):
    player_fields = ("player",)
    game_field = "game_id"
    search_help_text = "The player's name then or now, their id or account id, or a game's id."
    list_display = (
        "reason",
        "state",
        "whom",
        "open_reports",
        "reported_name",
        "short_note",
        "named_game",
        "by_whom",
        "have_played",
        "created_at",
    )
    fields = (
        "reason",
        "note_as_text",
        "state",
        "whom",
        "reported_name",
        "open_reports",
        "records",
        "by_whom",
        "have_played",
        "created_at",
        "closed_at",
    )
    list_filter = [PlayerIdFilter, OpenFilter, "reason", DayFilter]
    list_select_related = ["player", "reporter"]
    actions = ["suspend", "restore", "clear_name", "close_reports", "close_all_reports"]
    final_actions = ("close_reports", "close_all_reports")
    change_list_template = "games/admin/cards.html"
    change_form_template = "games/admin/report.html"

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
        open_first = F("closed_at").desc(nulls_first=True)
        return reports.order_by(open_first, "-open_count", "player", "-created_at")

    def matching(self, request: HttpRequest, queryset: QuerySet[Any], term: str) -> Q:
        return super().matching(request, queryset, term) | search.former_names(Report, "name", term)

    def players_in(self, chosen: QuerySet[Report]) -> QuerySet[Player]:
        return Player.objects.filter(id__in=chosen.values("player"))

    # A report's page

    def heading(self, report: Report) -> str:
        return f"Report of {links.name_of(report.player)}"

    def buttons_for(self, request: HttpRequest, report: Any) -> dict[str, str]:
        buttons = self.buttons_about(report.player)
        others_open = report.open_count
        if report.closed_at is None:
            buttons["close_reports"] = "Close this report"
            others_open -= 1
        if others_open:
            label = f"Close all reports against this player ({report.open_count})"
            buttons["close_all_reports"] = label
        return buttons

    def render_change_form(
        self, request: HttpRequest, context: Any, *rest: Any, **options: Any
    ) -> Any:
        report = options["obj"]
        if report.game_id:
            context.update(evidence.of(report))
        return super().render_change_form(request, context, *rest, **options)

    # Actions

    @admin.action(description="Close the selected reports", permissions=["close"])
    def close_reports(self, request: HttpRequest, chosen: QuerySet[Report]) -> HttpResponse | None:
        reports = Report.objects.filter(id__in=chosen.values("id"))
        question = "Close only this report?" if reports.count() == 1 else "Close these reports?"
        return self.close(request, chosen, reports, question)

    @admin.action(description="Close all reports against their players", permissions=["close"])
    def close_all_reports(
        self, request: HttpRequest, chosen: QuerySet[Report]
    ) -> HttpResponse | None:
        reports = Report.objects.filter(player__in=self.players_in(chosen))
        return self.close(request, chosen, reports, "Close all reports against these players?")

    def describe_name(self, player: Player, chosen: QuerySet[Any]) -> str:
        now = super().describe_name(player, chosen)
        earlier = set(chosen.filter(player=player).values_list("name", flat=True)) - {player.name}
        if not earlier:
            return now
        names = format_html_join(", ", "“<bdi>{}</bdi>”", ([name] for name in sorted(earlier)))
        return format_html("{} The name that was reported is different: {}.", now, names)

    # Columns and fields

    @admin.display(ordering="closed_at")
    def state(self, report: Report) -> str:
        return "Closed" if report.closed_at else "Open"

    @admin.display(description="player")
    def whom(self, report: Report) -> str:
        standing = " (suspended)" if report.player.suspended else ""
        return format_html("{}{}", links.to_player(report.player), standing)

    @admin.display(description="their open reports", ordering="open_count")
    def open_reports(self, report: Any) -> int:
        return int(report.open_count)

    @admin.display(description="their records")
    def records(self, report: Report) -> str:
        models = [Game, Round, Report, ModerationEntry]
        return links.to_lists(models, f"player={report.player_id}")

    @admin.display(description="name then")
    def reported_name(self, report: Report) -> str:
        return format_html("<bdi>{}</bdi>", report.name)

    @admin.display(description="note")
    def note_as_text(self, report: Report) -> str:
        return format_html('<bdi class="note">{}</bdi>', report.note)

    @admin.display(description="note")
    def short_note(self, report: Report) -> str:
        return format_html('<bdi class="note">{}</bdi>', Truncator(report.note).chars(100))

    @admin.display(description="game")
    def named_game(self, report: Report) -> str:
        if report.game_id is None:
            return "None"
        return f"{report.variant.replace('_', ' ')}, round {report.round_number}"

    @admin.display(description="reporter")
    def by_whom(self, report: Report) -> str:
        return links.to_player(report.reporter) if report.reporter else "(erased)"

    @admin.display(description="played them", boolean=True)
    def have_played(self, report: Any) -> bool | None:
        """Returns whether the reporter and the reported player have shared a game.

        It returns None if that is unknown, because the reporter is erased and named no game.
        """
        if report.game_id or report.has_shared_game:
            return True
        return False if report.reporter_id else None
