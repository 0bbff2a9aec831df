"""The admin's home page. It counts rounds, since scores can be reset."""

from collections import Counter, defaultdict
from datetime import date, timedelta
from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.admin import days
from games.admin.links import may_view
from games.engine.variants import VARIANTS
from games.models import Player, Report, Round

DAYS = 30


def overview(request: HttpRequest) -> HttpResponse:
    today = timezone.localdate()
    # The game's own records are listed before those of staff accounts.
    apps = sorted(admin.site.get_app_list(request), key=lambda app: app["app_label"] != "games")
    context = {"app_list": apps, "today": today, "zone": timezone.get_current_timezone_name()}
    if may_view(Report):
        context["open_reports"] = Report.objects.filter(closed_at=None).count()
    if may_view(Round):
        context["chart"] = _chart(today)
        context["results"] = _results()
    if may_view(Player):
        new_players = Player.objects.filter(days.between("created_at", today, today))
        context["new_players"] = new_players.count()
    if may_view(Player) and may_view(Round):
        context["players"] = _count_players_on(today)
    return admin.site.index(request, context)


def _rounds_on(day: date) -> QuerySet[Round]:
    return Round.objects.filter(days.between("finished_at", day, day))


def _count_players_on(day: date) -> int:
    as_x = _rounds_on(day).exclude(player_x=None).values("player_x")
    as_o = _rounds_on(day).exclude(player_o=None).values("player_o")
    return int(as_x.union(as_o).count())


def _chart(today: date) -> list[dict[str, Any]]:
    """A bar for each of the last days, with its height as a percentage of the tallest."""
    span = [today - timedelta(days=ago) for ago in reversed(range(DAYS))]
    counts = [_rounds_on(day).count() for day in span]
    tallest = max(*counts, 1)
    return [
        {"day": day, "rounds": rounds, "percent": round(100 * rounds / tallest)}
        for day, rounds in zip(span, counts, strict=True)
    ]


def _results() -> list[dict[str, Any]]:
    """For each variant and difficulty, how people have fared against the computer."""
    tallies = _tally_results()
    results = []
    for name, variant in VARIANTS.items():
        levels = {}
        for difficulty in variant.difficulties:
            tally = tallies[name, difficulty]
            levels[difficulty] = [(key, tally[key]) for key in ("player", "computer", "drawn")]
        results.append({"variant": name, "levels": levels})
    return results


def _tally_results() -> dict[tuple[str, str | None], Counter[str]]:
    """Counts rounds by variant and difficulty, and then by who won."""
    tallies: dict[tuple[str, str | None], Counter[str]] = defaultdict(Counter)
    groups: Any = Round.objects.values_list("variant", "difficulty", "winner")
    # The computer's seat is empty, so counting `player_x` counts the rounds with a person as X.
    groups = groups.annotate(rounds=Count("*"), as_x=Count("player_x"))
    for variant, difficulty, winner, rounds, as_x in groups:
        tally = tallies[variant, difficulty]
        if winner is None:
            tally["drawn"] += rounds
        else:
            won_by_player = as_x if winner == "X" else rounds - as_x
            tally["player"] += won_by_player
            tally["computer"] += rounds - won_by_player
    return tallies
