"""The admin's home page. It counts rounds, since scores can be reset."""

from collections import Counter, defaultdict
from datetime import date, timedelta
from typing import Any

from django.contrib import admin
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.admin import days
from games.engine.variants import VARIANTS
from games.models import Player, Round

DAYS = 30


def overview(request: HttpRequest) -> HttpResponse:
    def may_view(model: Any) -> bool:
        return admin.site.get_model_admin(model).has_view_permission(request)

    today = timezone.localdate()
    apps = sorted(admin.site.get_app_list(request), key=lambda app: app["app_label"] != "games")
    context = {"app_list": apps, "today": today, "zone": timezone.get_current_timezone_name()}
    if may_view(Round):
        context |= {"chart": _chart(today), "results": _results()}
    if may_view(Player):
        context["new_players"] = Player.objects.filter(
            days.between("created_at", today, today)
        ).count()
    if may_view(Player) and may_view(Round):
        context["players"] = _players_on(today)
    return admin.site.index(request, context)


def _players_on(day: date) -> int:
    rounds = Round.objects.filter(days.between("finished_at", day, day))
    x, o = (rounds.exclude(**{seat: None}).values(seat) for seat in ("player_x", "player_o"))
    return int(x.union(o).count())


def _chart(today: date) -> list[dict[str, Any]]:
    span = [today - timedelta(days=ago) for ago in reversed(range(DAYS))]
    counts = [Round.objects.filter(days.between("finished_at", day, day)).count() for day in span]
    return [
        {"day": day, "rounds": rounds, "percent": round(100 * rounds / max(*counts, 1))}
        for day, rounds in zip(span, counts, strict=True)
    ]


def _results() -> list[dict[str, Any]]:
    """For each variant and difficulty, how people have fared. The computer's seat is empty."""
    tallies: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    groups = Round.objects.values_list("variant", "difficulty", "winner")
    for variant, level, winner, rounds, as_x in groups.annotate(n=Count("*"), x=Count("player_x")):
        wins = {"X": as_x, "O": rounds - as_x}.get(winner or "", 0)
        lost = "computer" if winner else "drawn"
        tallies[variant, level or ""].update({"player": wins, lost: rounds - wins})
    return [
        {
            "variant": name,
            "levels": {
                level: [
                    (result, tallies[name, level][result])
                    for result in ("player", "computer", "drawn")
                ]
                for level in variant.difficulties
            },
        }
        for name, variant in VARIANTS.items()
    ]
