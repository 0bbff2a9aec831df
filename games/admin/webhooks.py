"""The webhooks that are failing."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.admin import drawing
from games.admin.base import RecordAdmin
from games.models import Event


@admin.register(Event)
class EventAdmin(RecordAdmin):
    player_fields, game_field = ("player",), "game_id"
    ordering, list_select_related = ["-created_at"], ["player"]
    list_display = fields = (
        "type",
        "whose",
        "created_at",
        "failures",
        "last_error",
        "next_try_at",
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        return super().get_queryset(request).filter(failures__gt=0)

    @admin.display(description="player")
    def whose(self, event: Event) -> str:
        return drawing.player(event.player)
