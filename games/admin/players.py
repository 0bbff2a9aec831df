"""The lists and pages of players, their scores and their ratings."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import filesizeformat
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join

from games import players, records
from games.admin import links, search
from games.admin.actions import ModerationAdmin, record
from games.admin.base import OwnedAdmin
from games.admin.filters import DayFilter, PlayedFilter, PlayerIdFilter, RankedFilter
from games.models import (
    Game,
    Mode,
    ModerationAction,
    ModerationEntry,
    Player,
    Rating,
    Report,
    Round,
    Score,
)

MAX_SHOWN_REPORTS = 20


@admin.register(Player)
class PlayerAdmin(ModerationAdmin):
    player_fields = ("id",)
    search_help_text = "A player's name, cleared name, id or account id."
    ordering = ["-created_at"]
    list_display = ("who", "standing", "account_id", "created_at", "last_seen")
    fields = (
        "standing_and_why",
        "reports",
        "rounds",
        "ratings",
        "records",
        "own_data",
        "id",
        "account_id",
        "account_provider",
        "created_at",
        "last_seen",
    )
    list_filter = [PlayedFilter, "suspended", DayFilter]
    actions = ["suspend", "restore", "clear_name", "close_reports", "sign_out"]
    final_actions = ("delete_selected",)

    delete_confirmation_template = "games/admin/delete_player.html"
    delete_selected_confirmation_template = delete_confirmation_template

    def matching(self, request: HttpRequest, queryset: QuerySet[Any], term: str) -> Q:
        matches = super().matching(request, queryset, term)
        if not links.may_view(ModerationEntry):
            return matches  # Only the log has cleared names, so they are for its readers.
        entries = ModerationEntry.objects.filter(
            search.former_names(ModerationEntry, "old_name", term)
        )
        return matches | Q(id__in=entries.values("player_id"))

    def players_in(self, chosen: QuerySet[Player]) -> QuerySet[Player]:
        return chosen

    def heading(self, player: Player) -> str:
        return links.name_of(player)

    def buttons_for(self, request: HttpRequest, player: Player) -> dict[str, str]:
        buttons = self.buttons_about(player)
        open_count = player.reports.filter(closed_at=None).count()
        if open_count:
            buttons["close_reports"] = f"Close reports against them ({open_count})"
        if player.account_id or self.has_delete_permission(request):
            buttons["sign_out"] = "Sign out everywhere"
        buttons["delete_selected"] = "Delete"
        return buttons

    @admin.action(description="Close all reports against them", permissions=["close"])
    def close_reports(self, request: HttpRequest, chosen: QuerySet[Player]) -> HttpResponse | None:
        reports = Report.objects.filter(player__in=chosen)
        return self.close(request, chosen, reports, "Close all reports against these players?")

    @admin.action(description="Sign out everywhere", permissions=["moderate"])
    def sign_out(self, request: HttpRequest, chosen: QuerySet[Player]) -> HttpResponse | None:
        """Asks the moderator, and then revokes all of the chosen players' tokens.

        A guest could never come back, so signing one out needs the permission to delete.
        """

        def change(player: Player) -> bool:
            changed = players.sign_out_everywhere(player=player)
            if changed:
                record(request, ModerationAction.SIGNED_OUT, player)
            return changed

        guests = chosen.filter(account_id=None).count()
        loss = "A player with an account can sign in again."
        if guests and self.has_delete_permission(request):
            loss += f" Guests who will lose their games and scores for good: {guests}."
        elif guests:
            why = "Locking one out needs the permission to delete."
            self.message_user(request, f"Guests left signed in: {guests}. {why}", messages.WARNING)
            chosen = chosen.exclude(account_id=None)
        if not chosen.exists():
            return None
        if not self.is_confirmed(request):
            return self.ask(request, chosen, "Sign these players out everywhere?", loss)
        self.apply(request, chosen, change, ModerationAction.SIGNED_OUT)
        return None

    # Columns and fields

    @admin.display(description="player", ordering="name")
    def who(self, player: Player) -> str:
        return links.label(player)

    @admin.display(ordering="suspended")
    def standing(self, player: Player) -> str:
        return "Suspended" if player.suspended else "Good"

    @admin.display(description="standing")
    def standing_and_why(self, player: Player) -> str:
        if not player.suspended:
            return "Good"
        entries = ModerationEntry.objects.filter(player_id=player.id)
        entry = entries.filter(action=ModerationAction.SUSPENDED).order_by("created_at").last()
        if entry is None:
            return "Suspended. When and why were not recorded."
        when = date_format(timezone.localtime(entry.created_at), "DATETIME_FORMAT")
        return f"Suspended on {when} by {entry.moderator}: {entry.reason or 'no reason given'}"

    @admin.display(ordering="seen_at")
    def last_seen(self, player: Player) -> str:
        return date_format(timezone.localtime(player.seen_at), "j M Y T")

    def reports(self, player: Player) -> str:
        open_reports = player.reports.filter(closed_at=None).order_by("-created_at")
        context = {
            "open": open_reports.count(),
            "total": player.reports.count(),
            "made": player.reports_made.count(),
            "latest": open_reports[:MAX_SHOWN_REPORTS] if links.may_view(Report) else [],
        }
        return render_to_string("games/admin/reports.html", context)

    def rounds(self, player: Player) -> str:
        rounds = Round.objects.filter(Q(player_x=player) | Q(player_o=player))
        remote = rounds.filter(mode=Mode.REMOTE)
        return f"{rounds.count()}, of which {remote.count()} against people"

    def ratings(self, player: Player) -> str:
        rows = player.ratings.order_by("variant").values_list("variant", "rating", "played")
        return format_html_join(", ", "{} {} ({} played)", rows) or "None"

    def records(self, player: Player) -> str:
        models = [Game, Round, Score, Rating, Report, ModerationEntry]
        return links.to_lists(models, f"player={player.id}") or "-"

    def own_data(self, player: Player) -> str:
        """Only the player may read the values, so this has the keys and the sizes."""
        entries, _ = records.data_entries(player=player)
        sizes = [f"{entry.key} ({filesizeformat(entry.size)})" for entry in entries]
        return ", ".join(sizes) or "None"

    # Deleting

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        # Nobody could delete a player whom they cannot open.
        return super().has_view_permission(request, obj) or self.has_delete_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return admin.ModelAdmin.has_delete_permission(self, request, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Returns a line for each player, for the page that confirms a deletion.

        The other values are the count, the missing permissions and the protected rows. The last two
        are empty, because Django's own list would refuse any player who has a game.
        """
        fate = (
            "their name, tokens, data, scores, ratings, blocks and unshared games go, and so do "
            "the reports against them; open rounds are resigned"
        )
        lines = [format_html("{}: {}", links.label(player), fate) for player in objs]
        return lines, {"players": len(lines)}, set(), []

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        """Without Django's one transaction, which would hold SQLite's lock through every batch."""
        return self._delete_view(request, object_id, extra_context)  # type: ignore[attr-defined]

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        """Django logs a deletion before trying it. `delete_model` logs it once it has happened."""

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        if players.delete(player=obj):
            record(request, ModerationAction.DELETED, obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            self.delete_model(request, player)


@admin.register(Score)
class ScoreAdmin(OwnedAdmin):
    fields = ("opponent", "variant", "whose", "played", "wins", "losses", "draws", "reset_at")
    list_display = fields
    list_filter = [PlayerIdFilter, "opponent", "variant", "updated_at"]


@admin.register(Rating)
class RatingAdmin(OwnedAdmin):
    ordering = ["-rating"]
    fields = ("variant", "whose", "rating", "played", "is_on_leaderboard")
    list_display = fields
    list_filter = [PlayerIdFilter, "variant", RankedFilter]

    @admin.display(description="ranked", boolean=True)
    def is_on_leaderboard(self, rating: Rating) -> bool:
        return rating.ranked and not rating.player.suspended
