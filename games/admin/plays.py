"""The lists and pages of rounds and games."""

from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.html import format_html, format_html_join

from games.admin import drawing, export, links
from games.admin.base import RecordAdmin
from games.admin.filters import (
    DayFilter,
    EndingFilter,
    LastChangeFilter,
    PlayerIdFilter,
    ResultFilter,
    StatusFilter,
)
from games.engine.board import Mark
from games.models import Game, Play, Round, Status

MAX_LISTED_ROUNDS = 20


class PlayAdmin(RecordAdmin):
    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        # Players are fetched apart, or a deep page would join them to every row that it skips.
        return super().get_queryset(request).prefetch_related(*self.player_fields)

    @admin.display(description="board")
    def small_board(self, play: Play) -> str:
        return drawing.board(play, "thumbnail")

    def result(self, play: Play) -> str:
        return drawing.result(play)

    def x(self, play: Play) -> str:
        return self._seat(play, Mark.X)

    def o(self, play: Play) -> str:
        return self._seat(play, Mark.O)

    @admin.display(description="moves and review")
    def review(self, play: Play) -> str:
        return drawing.replay(play)

    def _seat(self, play: Play, mark: Mark) -> str:
        for field in self.player_fields:
            player = getattr(play, field)
            if player and player.id == play.holder_of(mark):
                return links.to_player(player)
        return "Computer" if play.difficulty else "(erased)"


@admin.register(Round)
class RoundAdmin(PlayAdmin):
    player_fields = ("player_x", "player_o")
    game_field = "game_id"
    day_field = "finished_at"
    ordering = ["-finished_at"]
    facts = ("result", "x", "o", "variant", "mode", "difficulty", "of_game", "finished_at")
    list_display = ["small_board", *facts]
    list_filter = [
        PlayerIdFilter,
        ResultFilter,
        "variant",
        "difficulty",
        "mode",
        EndingFilter,
        DayFilter,
    ]
    fields = ["review", *facts]
    change_list_template = "games/admin/rounds.html"

    @admin.display(description="game")
    def of_game(self, finished: Round) -> str:
        game = links.to_row(Game, finished.game_id, links.short_id(finished.game_id))
        return format_html("{}, {}", game, _link_to(finished))

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(partial(export.download, self))
        return [path("export/", view, name="games_round_export"), *super().get_urls()]


@admin.register(Game)
class GameAdmin(PlayAdmin):
    player_fields = ("owner", "guest", "challenged")
    game_field = "id"
    # Each of these would let its reader into somebody's game, so no page shows them either.
    secret_fields = ("invite", "seed")
    ordering = ["-created_at"]
    facts = ("state", "result", "x", "o", "variant", "mode", "difficulty", "created_at")
    list_display = ["small_board", "short_id", *facts]
    list_filter = [
        PlayerIdFilter,
        ResultFilter,
        StatusFilter,
        "variant",
        "difficulty",
        "mode",
        DayFilter,
        LastChangeFilter,
    ]
    fields = [
        "review",
        *facts,
        "met_by",
        "removed_by",
        "rating_change",
        "updated_at",
        "round",
        "deadline",
        "history",
    ]

    @admin.display(description="game")
    def short_id(self, game: Game) -> str:
        return links.short_id(game.id)

    @admin.display(description="status")
    def state(self, game: Game) -> str:
        """Returns "Expired" or "Out of time" where that applies, or else the stored status.

        The stored status may be out of date, if no job has yet ended an overdue round.
        """
        if game.has_expired:
            return "Expired"
        if game.deadline and game.deadline <= timezone.now():
            return "Out of time"
        if game.remover_ids():
            return f"{game.get_status_display()}, removed"
        return game.get_status_display()

    def removed_by(self, game: Game) -> str:
        players = [player for player in (game.owner, game.guest) if player]
        removers = [player for player in players if player.id in game.remover_ids()]
        return format_html_join(" and ", "{}", ([links.to_player(one)] for one in removers)) or "-"

    def met_by(self, game: Game) -> str:
        if not game.is_remote:
            return "-"
        if game.challenged_id:
            return "Challenge, withheld by a block" if game.is_withheld else "Challenge"
        return "Quick match" if game.matched else "Invite"

    def _seat(self, play: Any, mark: Mark) -> str:
        if play.is_challenge and mark != play.owner_mark:
            return format_html("{} (challenged)", links.to_player(play.challenged))
        if play.status == Status.WAITING and mark != play.owner_mark:
            return "(waiting)"
        return super()._seat(play, mark)

    def rating_change(self, game: Game) -> str:
        if game.x_rating_change is None:
            return "-"
        return f"X {game.x_rating_change:+}, O {-game.x_rating_change:+}"

    @admin.display(description="rounds")
    def history(self, game: Game) -> str:
        latest = game.rounds.order_by("-number")[:MAX_LISTED_ROUNDS]
        rows = ((_link_to(one), drawing.result(one)) for one in latest)
        items = format_html_join("", "<li>{}: {}</li>", rows)
        return format_html(
            '<ul class="rounds">{}</ul>{}', items, links.to_lists([Round], f"q={game.id}")
        )


def _link_to(finished: Round) -> str:
    return links.to_row(Round, finished.id, f"round {finished.number}")
