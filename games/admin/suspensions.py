"""The suspensions that have outlived their players, and wait for the account to come back."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.db import transaction
from django.db.models import Min, Q, QuerySet
from django.http import HttpRequest

from games import players
from games.admin import links, search
from games.admin.actions import record
from games.admin.base import RecordAdmin
from games.admin.desk import ReasonForm
from games.models import Account, ModerationAction, ModerationEntry, Player, SuspendedAccount


@admin.register(SuspendedAccount)
class SuspendedAccountAdmin(RecordAdmin):
    search_help_text = "The whole account id, or the erased player's id."
    ordering = ["-created_at"]
    list_display = fields = ("erased_player", "created_at", "why")
    action_form = ReasonForm
    actions = ["lift"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[SuspendedAccount]:
        """An account has a row for each of its issuers, but is listed once."""
        rows = SuspendedAccount.objects.values("player_id").annotate(first=Min("id"))
        return super().get_queryset(request).filter(id__in=rows.values("first"))

    def matching(self, request: HttpRequest, queryset: QuerySet[Any], term: str) -> Q:
        # The account's id is not kept, but its hash can be worked out for each issuer.
        issuers = [issuer for provider in settings.JWT_PROVIDERS for issuer in provider.issuers]
        hashes = [Account(issuer=issuer, subject=term).hash for issuer in issuers]
        found = SuspendedAccount.objects.filter(Q(hash__in=hashes) | search.ids("player_id", term))
        return Q(player_id__in=found.values("player_id"))

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_view_permission(request, obj) or self.has_moderate_permission(request)

    def erased_player(self, account: SuspendedAccount) -> str:
        return links.short_id(account.player_id)

    def why(self, account: SuspendedAccount) -> str:
        return links.to_lists([ModerationEntry], f"player={account.player_id}") or "-"

    @admin.action(description="Lift the suspension", permissions=["moderate"])
    @transaction.atomic
    def lift(self, request: HttpRequest, chosen: QuerySet[SuspendedAccount]) -> None:
        player_ids = list(chosen.values_list("player_id", flat=True))
        for player_id in player_ids:
            players.lift_from_accounts(erased_player_id=player_id)
            record(request, ModerationAction.RESTORED, Player(id=player_id))
        self.message_user(request, f"Suspensions lifted: {len(player_ids)}.")
