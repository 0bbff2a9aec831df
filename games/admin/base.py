"""What every list of records shares: no editing, one search box, and only its own filters."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.admin import drawing, search
from games.models import Player


class RecordAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Read-only, so that nobody can edit a game into an impossible state."""

    player_fields: tuple[str, ...] = ()  # searched by a player's name or ids
    game_field: str | None = None  # searched by a game's id
    day_field = "created_at"

    search_fields = ["pk"]  # shows the box; `get_search_results` does the work
    search_help_text = "A player's name, id or account id, or a game's id."
    list_per_page = 50
    # Each of these would count the whole table again.
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    class Media:
        css = {"all": ["games/admin.css"]}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """Django allows any field, with which a reader could spell out an invite or a seed."""
        field, _, test = lookup.partition("__")
        offered = ("from", "to", "result", "status", "played", *self.list_filter)
        return field in offered and test in ("", "exact", "isnull", "gte", "lt")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        found = Player.objects.filter(search.players(term)).values("id")
        by_player = Q(*[(f"{field}__in", found) for field in self.player_fields], _connector=Q.OR)
        by_game = search.ids(self.game_field, term) if self.game_field else Q()
        return queryset.filter(by_player | by_game), False


class OwnedAdmin(RecordAdmin):
    """For rows that each belong to one player."""

    player_fields = ("player",)
    search_help_text = "A player's name, id or account id."
    list_select_related = ["player"]

    @admin.display(description="player")
    def whose(self, row: Any) -> str:
        return drawing.player(row.player)
