"""The webhooks that are failing."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.admin.base import OwnedAdmin
from games.models import Event


@admin.register(Event)
class EventAdmin(OwnedAdmin):
    game_field = "game_id"
    ordering = ["-created_at"]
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
