"""The lists' filters."""

from collections.abc import Iterator
from datetime import date, timedelta
from itertools import islice
from typing import Any
from uuid import UUID

from django.contrib import admin, messages
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games.admin import days, links
from games.models import ChangeType, Ending, Game, Mode, Round, Status
from games.models.play import IS_DRAWN
from noughts_api.http.problems import Problem


class ConditionFilter(admin.SimpleListFilter):
    def conditions(self, model: Any) -> dict[str, tuple[str, Q]]:
        """For each value of the parameter, its label and its rows."""
        raise NotImplementedError

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(value, label) for value, (label, _) in self.conditions(model_admin.model).items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        value = self.value()
        if not value:
            return queryset
        conditions = self.conditions(queryset.model)
        if value not in conditions:
            raise IncorrectLookupParameters
        _, condition = conditions[value]
        return queryset.filter(condition)


class ResultFilter(ConditionFilter):
    title = "result"
    parameter_name = "result"

    def conditions(self, model: Any) -> dict[str, tuple[str, Q]]:
        if model is Game:
            by_player = Q(winner=F("owner_mark"))
        else:
            # The computer's seat in a round is empty, so the player is O where X's seat is.
            by_player = Q(winner="X", player_x__isnull=False) | Q(winner="O", player_x=None)
        won = Q(mode=Mode.COMPUTER, winner__isnull=False)
        return {
            "player": ("Player won", won & by_player),
            "computer": ("Computer won", won & ~by_player),
            "X": ("X won", Q(winner="X")),
            "O": ("O won", Q(winner="O")),
            "drawn": ("Drawn", IS_DRAWN),
        }


class StatusFilter(ConditionFilter):
    title = "status"
    parameter_name = "status__exact"

    def conditions(self, model: Any) -> dict[str, tuple[str, Q]]:
        expired = Game.where_expired()
        overdue = Q(deadline__lte=timezone.now())
        in_time = ~expired & ~overdue
        stored = {value: (label, Q(status=value) & in_time) for value, label in Status.choices}
        return stored | {"expired": ("Expired", expired), "overdue": ("Out of time", overdue)}


class PlayedFilter(ConditionFilter):
    title = "latest round"
    parameter_name = "played"

    def conditions(self, model: Any) -> dict[str, tuple[str, Q]]:
        today = timezone.localdate()
        rounds = Round.objects.filter(days.between("finished_at", today, today))
        seated = Q(id__in=rounds.values("player_x")) | Q(id__in=rounds.values("player_o"))
        return {"today": ("Today", seated)}


class EndingFilter(ConditionFilter):
    """For rounds, none of which was aborted, since an aborted round is not recorded."""

    title = "ending"
    parameter_name = "ending__exact"

    def conditions(self, model: Any) -> dict[str, tuple[str, Q]]:
        recorded = [ending for ending in Ending if ending != Ending.ABORTED]
        return {ending.value: (ending.label, Q(ending=ending)) for ending in recorded}


class LastChangeFilter(ConditionFilter):
    """For games. Only a remote one has a last change."""

    title = "last change"
    parameter_name = "last_change"

    def conditions(self, model: Any) -> dict[str, tuple[str, Q]]:
        return {value: (label, Q(last_change_type=value)) for value, label in ChangeType.choices}


class RankedFilter(ConditionFilter):
    title = "ranked"
    parameter_name = "ranked__exact"

    def conditions(self, model: Any) -> dict[str, tuple[str, Q]]:
        ranked = Q(ranked=True, player__suspended=False)
        return {"1": ("Yes", ranked), "0": ("No", ~ranked)}


class OpenFilter(ConditionFilter):
    """For reports. With no choice made it shows the open ones, except in a search."""

    title = "state"
    parameter_name = "state"

    def __init__(self, request: HttpRequest, params: Any, model: Any, model_admin: Any) -> None:
        is_search = any(request.GET.get(name) for name in ("q", "player", "from", "to"))
        self.default = "all" if is_search else "open"
        super().__init__(request, params, model, model_admin)

    def conditions(self, model: Any) -> dict[str, tuple[str, Q]]:
        is_open = Q(closed_at=None)
        return {"open": ("Open", is_open), "closed": ("Closed", ~is_open), "all": ("All", Q())}

    def value(self) -> str:
        return super().value() or self.default

    def choices(self, changelist: Any) -> Iterator[Any]:
        # Django's first choice is an "All" that sends no value, which here means the default.
        return islice(super().choices(changelist), 1, None)


class PlayerIdFilter(admin.SimpleListFilter):
    """Shows one player's rows. It appears only when a link has named the player."""

    title = "player"
    parameter_name = "player"

    def __init__(self, request: HttpRequest, params: Any, model: Any, model_admin: Any) -> None:
        self.player_fields = model_admin.player_fields
        super().__init__(request, params, model, model_admin)

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        player_id = self.value()
        return [(player_id, links.short_id(player_id))] if player_id else []

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        try:
            player_id = UUID(self.value())
        except ValueError:
            raise IncorrectLookupParameters from None
        seats = [(field, player_id) for field in self.player_fields]
        return queryset.filter(Q(*seats, _connector=Q.OR))


class DayFilter(admin.ListFilter):
    """A range of days that may be open at either end. Its shortcuts replace the range."""

    title = "day"
    template = "games/admin/day_filter.html"

    def __init__(self, request: HttpRequest, params: Any, model: Any, model_admin: Any) -> None:
        super().__init__(request, params, model, model_admin)
        self.field = model_admin.day_field
        self.title = model._meta.get_field(self.field).verbose_name
        # Django takes whatever is left in `params` for a look-up on a field.
        self.sent = {name: params.pop(name, [""])[-1] for name in self.expected_parameters()}

    def expected_parameters(self) -> list[Any]:
        return ["from", "to"]

    def has_output(self) -> bool:
        return True

    def choices(self, changelist: Any) -> Iterator[Any]:
        """The template's context. The form must send the other filters' parameters again."""
        others = {name: value for name, value in changelist.params.items() if name not in self.sent}
        zone = timezone.get_current_timezone_name()
        yield self.sent | {"others": others, "zone": zone, "spans": list(self.spans(changelist))}

    def spans(self, changelist: Any) -> Iterator[dict[str, Any]]:
        today = timezone.localdate()
        first_days = {
            "Any day": None,
            "Today": today,
            "Past 7 days": today - timedelta(days=6),
            "This month": today.replace(day=1),
            "This year": today.replace(month=1, day=1),
        }
        sent = {name: value for name, value in self.sent.items() if value}
        for label, first in first_days.items():
            span = {"from": str(first), "to": str(today)} if first else {}
            query_string = changelist.get_query_string(span, remove=self.expected_parameters())
            yield {"label": label, "query_string": query_string, "selected": span == sent}

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        first = _parse_day(self.sent["from"])
        last = _parse_day(self.sent["to"])
        if first and last and first > last:
            messages.warning(
                request, f"No day is both from {first} and up to {last}. Swap From and To."
            )
        return queryset.filter(days.between(self.field, first, last))


def _parse_day(text: str) -> date | None:
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise Problem("invalid_request", "Write a day as 2026-01-31.") from None
