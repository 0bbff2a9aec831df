"""What every list of records shares: no editing, one search box, and a filter by result."""

from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.models import Ending, Player


class RecordAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Read-only, so that nobody can edit a game into an impossible state."""

    player_fields: tuple[str, ...] = ()  # searched by a player's id or name
    game_field: str | None = None  # searched by a game's id

    search_fields = ["pk"]  # shows the box; `get_search_results` does the work
    search_help_text = "A player's name, a player's id or a game's id."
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

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        try:
            wanted = UUID(term)
        except ValueError:
            who, games = Q(name__icontains=term), Q()
        else:
            who, games = Q(id=wanted), Q((self.game_field, wanted)) if self.game_field else Q()
        found = Player.objects.filter(who | Q(account_id=term)).values("id")
        matches = [(f"{field}__in", found) for field in self.player_fields]
        return queryset.filter(Q(*matches, _connector=Q.OR) | games), False


class ResultFilter(admin.SimpleListFilter):
    title = parameter_name = "result"
    RESULTS = {"X": Q(winner="X"), "O": Q(winner="O"), "drawn": Q(ending=Ending.FULL_BOARD)}

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("X", "X won"), ("O", "O won"), ("drawn", "Drawn")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(self.RESULTS.get(self.value() or "", Q()))
