"""The lists and pages of rounds, games, scores and players."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games import players
from games.admin import drawing
from games.admin.base import RecordAdmin, ResultFilter
from games.engine.board import Mark
from games.models import Event, Game, Play, Player, Rating, Round, Score


class PlayAdmin(RecordAdmin):
    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        # Fetched apart, since a join would be made for every row that a deep page skips.
        return super().get_queryset(request).prefetch_related(*self.player_fields)

    @admin.display(description="board")
    def small_board(self, play: Play) -> str:
        return drawing.board(play, "small")

    @admin.display(description="board")
    def large_board(self, play: Play) -> str:
        return drawing.board(play, "large")

    def result(self, play: Play) -> str | None:
        return drawing.result(play)

    def x(self, play: Play) -> str:
        return self._seat(play, Mark.X)

    def o(self, play: Play) -> str:
        return self._seat(play, Mark.O)

    @admin.display(description="moves and review")
    def review(self, play: Play) -> str:
        return drawing.moves(play)

    def _seat(self, play: Play, mark: Mark) -> str:
        for field in self.player_fields:
            if (player := getattr(play, field)) and player.id == play.holder_of(mark):
                return drawing.player(player)
        return "Computer" if play.difficulty else "(empty seat)"


@admin.register(Round)
class RoundAdmin(PlayAdmin):
    player_fields, game_field = ("player_x", "player_o"), "game"
    ordering = ["-finished_at"]
    facts = ("result", "x", "o", "variant", "mode", "difficulty", "of_game", "finished_at")
    list_display = ["small_board", *facts]
    list_filter = [ResultFilter, "variant", "difficulty", "mode", "ending", "finished_at"]
    fields = ["large_board", *facts, "review"]

    @admin.display(description="game")
    def of_game(self, finished: Round) -> str:
        text = f"{str(finished.game_id)[:8]}, round {finished.number}"
        return drawing.link("game", finished.game_id, text)


@admin.register(Game)
class GameAdmin(PlayAdmin):
    player_fields, game_field = ("owner", "guest"), "id"
    ordering = ["-created_at"]
    facts = ("status", "result", "x", "o", "variant", "mode", "difficulty", "created_at")
    list_display = ["small_board", *facts]
    list_filter = [ResultFilter, "variant", "status", "difficulty", "mode", "created_at"]
    # Neither the invite nor the seed: each would let its reader into somebody's game.
    fields = ["large_board", *facts, "updated_at", "round", "deadline", "history", "review"]

    def history(self, game: Game) -> str:
        return drawing.search_links(game.id, "round")


class TallyAdmin(RecordAdmin):
    player_fields = ("player",)
    search_help_text = "A player's name or id."
    list_select_related = ["player"]

    @admin.display(description="player")
    def whose(self, row: Score | Rating) -> str:
        return drawing.player(row.player)


@admin.register(Score)
class ScoreAdmin(TallyAdmin):
    fields = ("opponent", "variant", "whose", "played", "wins", "losses", "draws", "reset_at")
    list_display = fields
    list_filter = ["opponent", "variant", "updated_at"]


@admin.register(Rating)
class RatingAdmin(TallyAdmin):
    ordering = ["-rating"]
    list_display = fields = ("variant", "whose", "rating", "played", "ranked")
    list_filter = ["variant", "ranked"]


@admin.register(Player)
class PlayerAdmin(RecordAdmin):
    player_fields = ("id",)
    search_help_text = "A player's name or id."
    ordering = ["-created_at"]
    list_display = fields = (
        "id",
        "name",
        "account_id",
        "suspended",
        "created_at",
        "seen_at",
        "records",
    )
    list_filter = ["suspended", "created_at"]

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

    def records(self, player: Player) -> str:
        return drawing.search_links(player.id, "game", "round", "score", "rating")

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return admin.ModelAdmin.has_delete_permission(self, request, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django's own account would refuse: it cannot tell what `players.delete` does."""
        lines = [f"{player}: their name, scores and unshared games" for player in objs]
        return lines, {"players": len(lines)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        players.delete(player=obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            players.delete(player=player)


@admin.register(Event)
class EventAdmin(RecordAdmin):
    player_fields, game_field = ("player",), "game_id"
    ordering = ["-created_at"]
    list_display = fields = (
        "type",
        "player",
        "created_at",
        "failures",
        "last_error",
        "next_try_at",
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        return super().get_queryset(request).filter(failures__gt=0)
