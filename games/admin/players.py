"""The lists and pages of players, their scores and their ratings."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html

from games import players
from games.admin import drawing
from games.admin.base import OwnedAdmin, RecordAdmin
from games.admin.filters import DayFilter, PlayedFilter
from games.models import Player, Rating, Score


@admin.register(Player)
class PlayerAdmin(RecordAdmin):
    player_fields = ("id",)
    search_help_text = "A player's name, id or account id."
    ordering = ["-created_at"]
    list_display = (
        "who",
        "account_id",
        "account_provider",
        "standing",
        "created_at",
        "last_seen",
        "records",
    )
    fields = ("id", *list_display)
    list_filter = [PlayedFilter, "suspended", "created_at", DayFilter]
    actions = ["suspend", "restore", "clear_name", "sign_out"]

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_player")

    @admin.action(description="Suspend from quick match and leaderboards", permissions=["moderate"])
    def suspend(self, request: HttpRequest, chosen: QuerySet[Player]) -> None:
        self._apply(request, chosen, partial(players.set_suspended, suspended=True), "Suspended")

    @admin.action(description="Restore", permissions=["moderate"])
    def restore(self, request: HttpRequest, chosen: QuerySet[Player]) -> None:
        self._apply(request, chosen, partial(players.set_suspended, suspended=False), "Restored")

    @admin.action(description="Clear the name", permissions=["moderate"])
    def clear_name(self, request: HttpRequest, chosen: QuerySet[Player]) -> None:
        self._apply(request, chosen, partial(players.rename, name=""), "Name cleared")

    @admin.action(description="Sign out everywhere", permissions=["moderate"])
    def sign_out(self, request: HttpRequest, chosen: QuerySet[Player]) -> None:
        self._apply(request, chosen, players.sign_out_everywhere, "Signed out")

    def _apply(
        self, request: HttpRequest, chosen: QuerySet[Player], change: Callable[..., Any], done: str
    ) -> None:
        for player in chosen:
            change(player=player)
            self.log_change(request, player, f"{done}.")
        self.message_user(request, f"{done}: {len(chosen)}.")

    @admin.display(description="player", ordering="name")
    def who(self, player: Player) -> str:
        return drawing.label(player)

    @admin.display(ordering="suspended")
    def standing(self, player: Player) -> str:
        return "Suspended" if player.suspended else "Good"

    @admin.display(ordering="seen_at")
    def last_seen(self, player: Player) -> str:
        return date_format(timezone.localtime(player.seen_at), "j M Y T")

    def records(self, player: Player) -> str:
        return drawing.search_links(player.id, "game", "round", "score", "rating")

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return admin.ModelAdmin.has_delete_permission(self, request, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django's own account would refuse: it cannot tell what `players.delete` does."""
        fate = "their name, tokens, scores, ratings and unshared games go; open rounds are resigned"
        lines = [format_html("{}: {}", drawing.label(player), fate) for player in objs]
        return lines, {"players": len(lines)}, set(), []

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        """Without Django's one transaction, which would hold SQLite's lock through every batch."""
        return self._delete_view(request, object_id, extra_context)  # type: ignore[attr-defined]

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        players.delete(player=obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            players.delete(player=player)


@admin.register(Score)
class ScoreAdmin(OwnedAdmin):
    fields = ("opponent", "variant", "whose", "played", "wins", "losses", "draws", "reset_at")
    list_display = fields
    list_filter = ["opponent", "variant", "updated_at"]


@admin.register(Rating)
class RatingAdmin(OwnedAdmin):
    ordering = ["-rating"]
    list_display = fields = ("variant", "whose", "rating", "played", "ranked")
    list_filter = ["variant", "ranked"]
